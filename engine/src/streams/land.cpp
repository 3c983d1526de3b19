#include "streams/land.hpp"

namespace strata::detail {

void Native::fields(Archive& archive) {
    archive("instance", instance);
    archive.include(origin);
    archive("digest", digest, std::nullopt);
    archive("chunks", chunks, std::nullopt);
    archive("was_resident", was_resident, false);
    archive("is_touched_up", is_touched_up, false);
}

// The instances are hashed as all others are.
void PlacedPart::fields(Archive& archive) {
    archive("name", part.name);
    archive("stage", stage, Stage::whole);
    archive("step", step, 0);
    if (archive.hashing()) return;
    archive("bounds", part.bounds);
    archive("natives", natives);
    archive("guests", guests, {});
    archive("stand_ins", stand_ins, {});
    if (!archive.loading()) return;
    known(stage, Stage::withdrawn, "a part's stage");
    well_formed(part.bounds, "a part's bounds");
    part.layout = archive.layout();
    const auto check = [&](Instance instance) {
        if (instance && instance.layout() != part.layout) archive.refuse("an instance is in another layout");
    };
    std::ranges::for_each(guests, check);
    std::ranges::for_each(natives, check, &Native::instance);
    for (std::size_t at = 0; at < natives.size() && stage == Stage::making; ++at)
        by_name.emplace(natives[at].origin.name, at);
}

PlacedPart* Land::find_named(std::string_view name) const {
    const auto found =
        std::ranges::find_if(placed, [&](const auto& each) { return each->part.name == name; });
    return found != placed.end() ? found->get() : nullptr;
}

void Land::disown(std::span<const Instance> instances) {
    const std::unordered_set<Instance> gone(instances.begin(), instances.end());
    for (const std::unique_ptr<PlacedPart>& part : placed) {
        std::ranges::replace_if(
            part->guests, [&](Instance guest) { return gone.contains(guest); }, Instance());
        const auto is_gone = [&](const Native& native) { return gone.contains(native.instance); };
        if (std::ranges::none_of(part->natives, is_gone)) continue;
        kept.edit(part->part.name, [&](KeptPart& of_part) {
            for (Native& native : part->natives) {
                if (!is_gone(native)) continue;
                of_part.gone[native.origin] = native.instance;
                of_part.wanted.erase(native.origin);  // if it is half placed
                // One that is in a layout has been carried there, as a hero is.
                native = {.origin = native.origin,
                          .was_resident = native.was_resident || native.instance.alive()};
            }
        });
    }
}

}  // namespace strata::detail
