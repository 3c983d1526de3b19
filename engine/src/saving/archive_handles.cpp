// How an archive names what a handle refers to, so that another process finds it again.
#include "saving/serializer.hpp"

namespace strata {

using namespace detail;

namespace {

[[noreturn]] void fail_elsewhere(std::string_view noun) {
    fail(ErrorCode::invalid_argument, "a field refers to " + std::string(noun) + " of another layout");
}

// A Layer or a Camera.
template <class Part>
std::int64_t part_number(const Serializer& serializer, const Part& part, std::string_view noun) {
    if (Access::is_current(part) && Access::owner(part) == serializer.layout_state)
        return Access::index(part);
    if (serializer.digest == nullptr) fail_elsewhere(noun);
    return -1;
}

}  // namespace

void Serializer::word(std::string_view& value) const {
    if (reader != nullptr) value = reader->text();
    if (digest != nullptr) digest->add(value);
    if (writer != nullptr) writer->word(value);
}

void Serializer::name(std::string_view field, std::string_view& value) {
    if (!archive.field(field)) archive.refuse("it is missing");
    word(value);
}

void Serializer::member(std::string_view field, Slot& slot) {
    std::int64_t number = archive.loading() ? -1 : std::int64_t{numbers[slot]};
    archive(field, number);
    slot = slot_of_number(number);
}

Slot Serializer::slot_of_number(std::int64_t number) const {
    if (number < 0 || std::cmp_greater_equal(number, keys.size()))
        archive.refuse("there is no such instance");
    return slot_of(keys[static_cast<std::size_t>(number)]);
}

template <class Handle> bool Archive::present_handle(Handle& value) {
    const bool is_present = present(value != Handle());
    if (loading()) value = {};
    return is_present;
}

void Archive::serialize(Instance& value) {
    if (!present_handle(value)) return;
    Serializer& state = serializer_;
    std::int64_t number = 0;
    if (loading()) {
        serialize(number);
        if (number >= 0) {
            value =
                Access::instance(*state.layout_state, state.world().data(state.slot_of_number(number)).key);
            return;
        }
        InstanceKey& key = state.stale_keys[number];
        if (key == 0) key = state.world().stale_key();
        value = Access::instance(*state.layout_state, key);
        return;
    }
    const bool exists = Access::is_current(value);
    if (exists && Access::owner(value) == state.layout_state) {
        number = state.numbers[slot_of(Access::key(value))];
    } else if (exists && !hashing() && !state.engine().is_doomed(*Access::owner(value))) {
        fail_elsewhere("an instance");
    } else {
        const std::int64_t next = -1 - std::ssize(state.stale_numbers);
        number = state.stale_numbers.try_emplace(Access::key(value), next).first->second;
    }
    serialize(number);
}

void Archive::serialize(Layer& value) {
    if (!present_handle(value)) return;
    std::int64_t index = loading() ? 0 : part_number(serializer_, value, "a layer");
    integer(index, 0, std::ssize(serializer_.world().layer_order()) - 1);
    if (loading()) value = Access::part<Layer>(*serializer_.layout_state, static_cast<LayerIndex>(index));
}

void Archive::serialize(Camera& value) {
    if (!present_handle(value)) return;
    std::int64_t index = loading() ? 0 : part_number(serializer_, value, "a camera");
    integer(index, 0, std::int64_t{serializer_.world().camera_rig.camera_count()} - 1);
    if (loading()) value = Access::part<Camera>(*serializer_.layout_state, static_cast<CameraIndex>(index));
}

void Archive::serialize(ObjectType& value) {
    if (!present_handle(value)) return;
    std::string_view name = loading() ? "" : value.name();
    serializer_.word(name);
    if (!loading()) return;
    value = serializer_.engine().owner().find_type(name);
    if (!value)
        fail(ErrorCode::not_found, "the save names the type " + in_quotes(name) + ", which is not defined");
}

void Archive::serialize(Family& value) {
    if (!present_handle(value)) return;
    std::string_view name = loading() ? "" : value.name();
    serializer_.word(name);
    if (loading()) value = serializer_.engine().owner().family(name);
}

}  // namespace strata
