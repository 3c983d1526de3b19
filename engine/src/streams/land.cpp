#include "streams/land.hpp"

namespace strata::detail {

void Native::fields(Archive& archive) {
    archive("instance", instance);
    archive.include(origin);
    archive("digest", digest, std::nullopt);
    archive("chunks", chunks, std::nullopt);
    archive("was_resident", was_resident, false);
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
    known(stage, Stage::failed, "a part's stage");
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

void Land::follow_carried(const Successors& successors) {
    for (const std::unique_ptr<PlacedPart>& part : placed) {
        for (Native& native : part->natives) {
            if (!successors.contains(native.instance)) continue;
            kept.edit(part->part.name,
                      [&](KeptPart& of_part) { of_part.gone[native.origin] = native.instance; });
            native = {.origin = native.origin, .was_resident = true};
        }
    }
    kept.redirect(successors);
}

}  // namespace strata::detail
