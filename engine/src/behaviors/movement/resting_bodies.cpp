#include "behaviors/movement/resting_bodies.hpp"

#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/body.hpp"
#include "behaviors/movement/floor_contact.hpp"

#include <strata/pushable.hpp>
#include <strata/solid.hpp>

namespace strata::detail {
namespace {

// Where a solid has to change before MovingSolids has anything to do to a body. Nothing if it has already.
std::optional<Rect> zone_of(Instance body) {
    const CharacterMover character(body);
    const bool* const flag = crushed_flag(body);
    const bool crushed = flag != nullptr && *flag;
    double reach = 0;
    if (character.overlapped()) {
        if (crushed == is_only_snug(character)) return std::nullopt;
        if (crushed ? way_on_own_side(character, crushed_reach(body)) : way_out(character, seam_height))
            return std::nullopt;
        if (crushed) reach = std::max(length(crushed_reach(body)), deepest_overlap(character));
    } else if (crushed) {
        return std::nullopt;
    }
    return grown(body.shape_bounds(), Vec2(reach));
}

}  // namespace

RestingBodies::RestingBodies(Layout layout)
    : zones_(layout, Filter::any_of({Filter::with<Solid>(), Filter::with<JumpThrough>()})) {}

bool RestingBodies::admit(Instance body) {
    const std::optional<Rect> zone = zone_of(body);
    if (zone) zones_.set(body, grown(*zone, Vec2(zone_margin)));
    return zone.has_value();
}

bool RestingBodies::admit(Instance body, const Platformer& platformer) {
    const PlatformerMemory& memory = platformer.memory;
    if (memory.footing.velocity != Vec2{} || memory.footing.carried != Vec2{}) return false;
    if (platformer.crushed ? !is_floor_contact_current(body, platformer)
                           : memory.free_height != std::abs(dot(body.shape_bounds().size(), platformer.up())))
        return false;
    std::optional<Rect> zone = zone_of(body);
    if (!zone) return false;

    // A rider has those beneath it carried first, so it has to wake whenever one of them does.
    bool spans_layers = false;
    const Platformer* rider = &platformer;
    for (int link = 0; link <= longest_chain && rider != nullptr && rider->floor != Instance(); ++link) {
        const Instance floor = rider->floor;
        if (!floor || was_placed(floor)) return false;
        spans_layers = spans_layers || !share_coordinates(floor, body);
        if (rider->crushed) {
            zone = reaching(*zone, body, floor);  // it takes no rides, so its floor may have gone on
            break;
        }
        rider = floor.find<const Platformer>();
        if (rider == nullptr) break;
        const std::optional<Rect> its = rider->crushed ? zone_of(floor) : floor.shape_bounds();
        if (!its || !is_floor_contact_current(floor, *rider)) return false;
        zone = merged(*zone, bounds_for(body, floor, *its));
    }
    zones_.set(body, grown(*zone, Vec2(zone_margin)));
    if (spans_layers) zones_.wake_with_camera(body);
    return true;
}

void RestingBodies::wake_after_step(Instance body) {
    if (zones_.empty()) return;
    if (body.has<Solid>() || body.has<JumpThrough>() || has_children(body) ||
        body.layout().count<Pushable>() > 0)
        wake_disturbed();
}

void RestingBodies::wake_beside(Instance instance) {
    if (!zones_.empty()) zones_.wake_in(box_in_world(instance.shape_bounds(), instance.layer()));
}

}  // namespace strata::detail
