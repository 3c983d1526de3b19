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
std::int64_t part_number(const Transfer& transfer, const Part& part, std::string_view noun) {
    if (Access::is_current(part) && Access::owner(part) == transfer.stage) return Access::index(part);
    if (transfer.digest == nullptr) fail_elsewhere(noun);
    return -1;
}

// Images that a save cannot tell apart, such as two loads of one file, are stored as one. Loading makes them
// one too, so a loaded layout gives the same bytes again.
class EqualImages {
public:
    std::shared_ptr<const ImageName> name_of(ImageStore& images, ImageId id) {
        std::shared_ptr<const ImageName>& known = by_id_[id];
        if (!known) {
            const auto name = std::make_shared<const ImageName>(images.name(id));
            const std::array part{name->corner.x, name->corner.y, name->size.x, name->size.y};
            known = by_name_.try_emplace({name->pixels, part, name->file}, name).first->second;
        }
        return known;
    }

private:
    std::unordered_map<ImageId, std::shared_ptr<const ImageName>> by_id_;
    std::map<std::tuple<std::uint64_t, std::array<int, 4>, std::string>, std::shared_ptr<const ImageName>>
        by_name_;
};

}  // namespace

void Transfer::word(std::string_view& value) const {
    if (reader != nullptr) value = reader->text();
    if (digest != nullptr) digest->add(value);
    if (writer != nullptr) writer->word(value);
}

void Transfer::name(std::string_view field, std::string_view& value) {
    if (!archive.field(field)) archive.refuse("it is missing");
    word(value);
}

void Transfer::member(std::string_view field, Slot& slot) {
    std::int64_t number = archive.loading() ? -1 : std::int64_t{numbers[slot]};
    archive(field, number);
    slot = slot_of_number(number);
}

Slot Transfer::slot_of_number(std::int64_t number) const {
    if (number < 0 || std::cmp_greater_equal(number, keys.size()))
        archive.refuse("there is no such instance");
    return slot_of(keys[static_cast<std::size_t>(number)]);
}

template <class Handle> bool Archive::present_handle(Handle& value) {
    const bool is_present = present(value != Handle());
    if (loading()) value = {};
    return is_present;
}

void Archive::transfer(Instance& value) {
    if (!present_handle(value)) return;
    Transfer& state = transfer_;
    std::int64_t number = 0;
    if (loading()) {
        transfer(number);
        if (number >= 0) {
            value = Access::instance(*state.stage, state.world().body(state.slot_of_number(number)).key);
            return;
        }
        InstanceKey& key = state.stale_keys[number];
        if (key == 0) key = state.world().stale_key();
        value = Access::instance(*state.stage, key);
        return;
    }
    const bool exists = Access::is_current(value);
    if (exists && Access::owner(value) == state.stage) {
        number = state.numbers[slot_of(Access::key(value))];
    } else if (exists && !hashing() && !state.engine().is_doomed(*Access::owner(value))) {
        fail_elsewhere("an instance");
    } else {
        const std::int64_t next = -1 - std::ssize(state.stale_numbers);
        number = state.stale_numbers.try_emplace(Access::key(value), next).first->second;
    }
    transfer(number);
}

void Archive::transfer(Layer& value) {
    if (!present_handle(value)) return;
    std::int64_t index = loading() ? 0 : part_number(transfer_, value, "a layer");
    integer(index, 0, std::ssize(transfer_.world().layer_order()) - 1);
    if (loading()) value = Access::part<Layer>(*transfer_.stage, static_cast<LayerIndex>(index));
}

void Archive::transfer(Camera& value) {
    if (!present_handle(value)) return;
    std::int64_t index = loading() ? 0 : part_number(transfer_, value, "a camera");
    integer(index, 0, std::int64_t{transfer_.world().viewing.camera_count()} - 1);
    if (loading()) value = Access::part<Camera>(*transfer_.stage, static_cast<CameraIndex>(index));
}

void Archive::transfer(ObjectType& value) {
    if (!present_handle(value)) return;
    std::string_view name = loading() ? "" : value.name();
    transfer_.word(name);
    if (!loading()) return;
    value = transfer_.engine().owner().find_type(name);
    if (!value)
        fail(ErrorCode::not_found, "the save names the type " + in_quotes(name) + ", which is not defined");
}

void Archive::transfer(Family& value) {
    if (!present_handle(value)) return;
    std::string_view name = loading() ? "" : value.name();
    transfer_.word(name);
    if (loading()) value = transfer_.engine().owner().family(name);
}

void name_image(Image image, const std::filesystem::path& name) {
    Access::engine_of(image).images().set_path(Access::index(image), name);
}

// A hash leaves out which picture it is a part of, so that new art spoils no replay.
void Archive::transfer(Image& value) {
    if (!present_handle(value)) return;
    Simulation& engine = transfer_.engine();
    const ImageId id = loading() ? none : Access::index_in(engine, value);
    if (hashing()) {
        std::pair part(engine.images().corner(id), engine.images().size(id));
        transfer(part);
        return;
    }
    const auto known = loading() ? nullptr : state<EqualImages>().name_of(engine.images(), id);
    const Shared loaded = shared(known, type_number<Image>(), [&]() -> Shared {
        ImageName name = loading() ? ImageName{} : *known;
        nested([&] {
            (*this)("file", name.file);
            (*this)("folder", name.folder, {});
            (*this)("pixels", name.pixels);
            (*this)("corner", name.corner);
            (*this)("size", name.size);
        });
        return loading() ? std::make_shared<Image>(Access::image(engine, engine.images().find(name)))
                         : nullptr;
    });
    if (loading()) value = *static_cast<const Image*>(loaded.get());
}

}  // namespace strata
