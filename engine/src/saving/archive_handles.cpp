// How an archive names what a handle refers to, so that another process finds it again.
#include "saving/layout_saving.hpp"
#include "saving/present_handle.hpp"

namespace strata {

using namespace detail;

namespace {

// Which layout a handle leads into, ahead of its number there. It takes no room for the one that is entered.
// `layout` is its index in the save, unless loading.
SavedLayout& serialize_home(Serializer& serializer, std::size_t layout) {
    if (serializer.reader != nullptr) {
        const bool is_here = serializer.reader->peek() != Tag::list;
        if (is_here && serializer.layout_state != nullptr) return serializer.here();
        const bool is_pair = serializer.reader->list() == 2;
        const std::int64_t index = serializer.reader->integer();
        if (!is_pair || index < 0 || std::cmp_greater_equal(index, serializer.layouts.size()))
            serializer.archive.refuse("there is no such layout");
        return serializer.layouts[static_cast<std::size_t>(index)];
    }
    SavedLayout& home = serializer.layouts[layout];
    if (home.state == serializer.layout_state) return home;
    if (serializer.digest != nullptr) {
        serializer.digest->add("elsewhere");
        serializer.digest->add(layout);
    } else {
        serializer.writer->list(2);
        serializer.writer->integer(static_cast<std::int64_t>(layout));
    }
    return home;
}

// The index in the save of the layout that a handle leads into. None if it is null or gone.
template <class Handle>
std::optional<std::size_t> home_of(Serializer& serializer, const Handle& handle, std::string_view noun) {
    if (serializer.reader != nullptr || serializer.elsewhere == Elsewhere::verbatim ||
        !Access::is_current(handle))
        return std::nullopt;
    return serializer.index_of(*Access::owner(handle), noun);
}

}  // namespace

void Archive::serialize(Instance& value) {
    if (present_handle(value))
        serializer_.table != nullptr ? serialize_listed(value) : serialize_numbered(value);
    if (serializer_.meet_instance) serializer_.meet_instance(value);
}

void Archive::serialize_numbered(Instance& value) {
    Serializer& state = serializer_;
    if (loading()) {
        const std::size_t start = state.reader->offset();
        if (const std::int64_t number = state.reader->peek() == Tag::list ? 0 : state.reader->integer();
            number < 0) {
            if (!state.layouts.empty()) value = state.stale_handle(number);
            return;
        }
        state.reader->seek(start);
        const SavedLayout& home = serialize_home(state, 0);
        value = Access::instance(*home.state, state.key_of_number(home, state.reader->integer()));
        return;
    }
    std::int64_t number = 0;
    if (const std::optional<std::size_t> home = home_of(state, value, "an instance")) {
        ++state.instances_named;
        number = state.number_of(serialize_home(state, *home), slot_of(Access::key(value)));
        if (hashing()) state.topics.push_back(Access::key(value));
    } else if (digesting()) {
        number = -1;  // telling them apart would make one entry's digest depend on the others
        state.is_volatile |= Access::is_awaited(value);
    } else {
        number = state.stale_number(Access::identity(value).key);
    }
    serialize(number);
}

// A Layout, a Layer or a Camera. One that is gone is loaded as null.
template <class Part> void Archive::serialize_part(Part& value, std::string_view noun) {
    if (serializer_.table != nullptr) {
        if (present_handle(value)) serialize_listed(value);
        return;
    }
    const std::optional<std::size_t> layout = home_of(serializer_, value, noun);
    Part null;
    if (!present_handle(layout || loading() || keeps_handles(*this) ? value : null)) return;
    LayoutState& home = *serialize_home(serializer_, layout.value_or(0)).state;
    std::int64_t count = 1;
    if constexpr (std::is_same_v<Part, Layer>) count = home.world.layers.added();
    if constexpr (std::is_same_v<Part, Camera>) count = home.world.camera_rig.camera_count();
    std::int64_t number = low_half(Access::key(value));
    integer(number, 0, count - 1);
    if (hashing() && std::is_same_v<Part, Layer>) serializer_.topics.push_back(Access::key(value));
    if (!loading()) return;
    value = Access::make<Part>(home, join(home.world.serial(), static_cast<std::uint32_t>(number)));
    if (!Access::is_current(value)) refuse("it names a layer that is not in the save");
}

// A layout that is not saved outlasts a load, so its name finds it again.
void Archive::serialize(Layout& value) {
    if (serializer_.table != nullptr) return serialize_part(value, "the whole");
    if (loading() && serializer_.reader->peek() == Tag::text) {
        const std::string_view name = serializer_.reader->text();
        const std::span<LayoutState* const> all = serializer_.engine().layout_states();
        const auto found = std::ranges::find_if(
            all, [&](const LayoutState* each) { return !each->saved && each->name == name; });
        value = found != all.end() ? Access::part<Layout>(**found) : Layout();
    } else if (!loading() && !keeps_handles(*this) && value && !value.saved() && value != layout()) {
        serializer_.is_volatile = true;
        std::string name(value.name());
        serialize(name);
    } else {
        serialize_part(value, "the whole");
    }
}

void Archive::serialize(Layer& value) {
    serialize_part(value, "a layer");
}

void Archive::serialize(Camera& value) {
    serialize_part(value, "a camera");
}

void Archive::serialize(ObjectType& value) {
    if (!present_handle(value)) return;
    std::string_view name = loading() ? "" : value.name();
    serializer_.word(name);
    if (!loading()) return;
    value = engine().find_type(name);
    for (const auto& [kind, source] : serializer_.registry().asset_sources) {
        if (value || source.define_type == nullptr) continue;
        source.define_type(engine(), name);
        value = engine().find_type(name);
    }
    if (!value)
        fail(ErrorCode::not_found, "the save names the type " + in_quotes(name) + ", which is not defined");
}

void Archive::serialize(Family& value) {
    if (!present_handle(value)) return;
    std::string_view name = loading() ? "" : value.name();
    serializer_.word(name);
    if (loading()) value = engine().family(name);
}

}  // namespace strata
