// The public face: it checks arguments and forwards.
#include "api/find_state.hpp"
#include "streams/stream_system.hpp"

namespace strata {

using namespace detail;

namespace {

StreamSystem& system_of(const Stream& stream) {
    if (!stream)
        fail_called_on("a stream that is null, or whose layout has been removed", CallSite::current());
    return *find_state<StreamSystem>(stream.layout());
}

}  // namespace

void detail::define_stream(Engine& engine, std::string_view name, std::shared_ptr<PartSource> source,
                           StreamOptions options) {
    if (name.empty()) fail(ErrorCode::invalid_argument, "a stream needs a name");
    not_negative(options.distance, "a stream's distance");
    positive(options.budget, "a stream's budget");
    engine.state<StreamDefinitions>().by_name[std::string(name)] = std::make_shared<const StreamDefinition>(
        StreamDefinition{std::string(name), std::move(source), std::move(options)});
}

Stream add_stream(Layout layout, std::string_view name) {
    const ApiCall call;
    auto definition = layout.engine().state<StreamDefinitions>().get(name);
    if (const Stream known = find_stream(layout)) {
        fail(ErrorCode::invalid_argument,
             "layout " + in_quotes(layout.name()) + " already has the stream " + in_quotes(known.name()));
    }
    Land& land = layout.state<StreamSystem>().land();
    land.definition = std::move(definition);
    land.seed = layout.random().next();
    return find_stream(layout);
}

Stream find_stream(Layout layout) {
    const ApiCall call;
    Stream stream;
    if (find_state<StreamSystem>(layout) != nullptr) stream.layout_ = layout;
    return stream;
}

std::string_view Stream::name() const {
    const ApiCall call;
    return system_of(*this).land().definition->name;
}

std::uint64_t Stream::seed() const {
    const ApiCall call;
    return system_of(*this).land().seed;
}

void Stream::fill() const {
    const ApiCall call;
    system_of(*this).fill(Urgency::wanted);
}

double Stream::progress() const {
    const ApiCall call;
    return system_of(*this).progress();
}

std::vector<Part> Stream::placed_parts() const {
    const ApiCall call;
    std::vector<Part> parts;
    for (const std::unique_ptr<PlacedPart>& each : system_of(*this).land().placed) {
        if (each->stage == PlacedPart::Stage::whole) parts.push_back(each->part);
    }
    return parts;
}

bool Stream::is_placed(std::string_view part) const {
    const ApiCall call;
    const PlacedPart* const found = system_of(*this).land().find_named(part);
    return found != nullptr && found->stage == PlacedPart::Stage::whole;
}

std::optional<Part> Stream::part_at(Vec2 point) const {
    const ApiCall call;
    finite(point, "the point");
    const PartSource& source = *system_of(*this).land().definition->source;
    std::optional<Part> found;
    source.each_part({point, point}, [&](PartId id, const Rect& bounds) {
        if (!found && lies_in(point, bounds)) found = {layout_, source.name_of(id), bounds};
    });
    return found;
}

std::size_t Stream::changed_part_count() const {
    const ApiCall call;
    return system_of(*this).land().kept.changed_count();
}

void Stream::forget_changes(std::string_view part) const {
    const ApiCall call;
    system_of(*this).forget_changes(std::string(part));
}

}  // namespace strata
