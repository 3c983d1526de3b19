#include "behaviors/movement/resting_bodies.hpp"

#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/body.hpp"

#include <strata/pushable.hpp>
#include <strata/solid.hpp>

namespace strata::detail {

RestingBodies::RestingBodies(Layout layout)
    : zones_(layout, Filter::any_of({Filter::with<Solid>(), Filter::with<JumpThrough>()})) {}

bool RestingBodies::admit(Instance body) {
    return admit(body, body.shape_bounds());
}

bool RestingBodies::admit(Instance body, const Platformer& platformer) {
    const PlatformerMemory& memory = platformer.memory;
    Rect zone = body.shape_bounds();
    if (memory.footing.velocity != Vec2{} || memory.footing.carried != Vec2{} ||
        memory.free_height != std::abs(dot(zone.size(), platformer.up())))
        return false;

    // A rider has those beneath it carried first, so it has to wake whenever one of them does.
    const Platformer* rider = &platformer;
    for (int link = 0; link <= longest_chain && rider != nullptr && rider->floor != Instance(); ++link) {
        const Instance floor = rider->floor;
        if (!floor || rider->crushed || was_placed(floor) || !share_coordinates(floor, body)) return false;
        rider = floor.find<const Platformer>();
        if (rider != nullptr) zone = merged(zone, floor.shape_bounds());
    }
    return admit(body, zone);
}

bool RestingBodies::admit(Instance body, const Rect& zone) {
    const bool* const crushed = crushed_flag(body);
    return (crushed == nullptr || !*crushed) && !CharacterMover(body).overlapped() &&
           zones_.set(body, grown(zone, Vec2(zone_margin)));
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
