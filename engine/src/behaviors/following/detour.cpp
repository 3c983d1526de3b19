#include "behaviors/following/detour.hpp"

#include "behaviors/movement/character_mover.hpp"
#include "navigation/travellers.hpp"

#include <strata/path_follower.hpp>

namespace strata::detail {
namespace {

CharacterMover follower_mover(Instance body) {
    CharacterMover character(body);
    if (body.has<Solid>()) character.stop_at_walkers();  // or it would bulldoze the hero
    return character;
}

// Whether the grid knows nothing of it.
bool is_unmapped(Instance other) {
    return !other.has<Solid>() || other.layout().state<Travellers>().include(other);
}

bool is_under_way(Instance other) {
    const PathFollower* follower = other.find<const PathFollower>();
    return follower != nullptr && follower->status == FollowStatus::moving;
}

// Two that walked round each other would only dance, so one keeps straight on. They take turns, in case the
// other finds no way.
bool keeps_straight_at(Instance body, Instance other) {
    const bool is_elders_turn = std::fmod(body.layout().time(), 3) < 1.5;
    return is_under_way(other) && (body < other) == is_elders_turn;
}

// Whether going straight would bring it nearer than it has been. Leaving any sooner could lead it back into
// the same nook for ever.
bool may_leave(const CharacterMover& character, const Detour& detour, Vec2 way, double stride) {
    const std::optional<Obstacle> ahead = character.cast_at_solids(way);
    if (!ahead || !is_unmapped(ahead->instance)) return true;
    const double free = ahead->gap / std::max(1e-9, -dot(ahead->normal, unit(way)));
    return free > stride && length(way) - free < detour.nearest - stride;
}

// A stride with one hand on the obstacle. Returns the traveller that it touches.
Instance follow_outline(const CharacterMover& character, std::optional<Detour>& detour, double stride) {
    const Instance body = character.body();
    const Vec2 along = along_surface(detour->normal) * -detour->side;
    detour->walked += stride;
    std::optional<Obstacle> met = character.advance(along * stride);
    if (!met) met = character.advance(detour->normal * -stride);

    if (!met) {  // it has come round a corner, or else the obstacle has gone
        detour->normal = along;
        if (std::exchange(detour->in_the_open, true)) detour.reset();
        return {};
    }
    detour->in_the_open = false;
    if (!is_unmapped(met->instance)) {
        detour->side = -detour->side;  // a wall closes this side
        return {};
    }
    detour->normal = met->normal;
    body.report_contact(met->instance);
    const double lost = length(detour->aim - body.position()) - detour->nearest;
    const bool is_led_astray =
        is_under_way(met->instance) && lost > 3 * longer_side(body.shape_bounds().size());
    if (is_led_astray || keeps_straight_at(body, met->instance)) detour.reset();
    return met->instance;
}

}  // namespace

Instance walk_round_travellers(Instance body, std::optional<Detour>& detour, Vec2 stride, Vec2 way,
                               bool ends_there) {
    const CharacterMover character = follower_mover(body);
    if (detour) {
        if (ends_there) detour->aim = body.position() + way;
        const Vec2 to_aim = detour->aim - body.position();
        detour->nearest = std::min(detour->nearest, length(to_aim));
        if (!may_leave(character, *detour, to_aim, length(stride)))
            return follow_outline(character, detour, length(stride));
        detour.reset();
    }

    const Vec2 start = body.position();
    SlideResult moved;
    character.slide(stride, moved);
    if (body.position() != start) character.shed_rounding();
    report_contacts(body, moved);
    if (dot(body.position() - start, stride) > dot(stride, stride) / 2) return {};
    for (const SlideContact& contact : moved.contacts()) {
        if (!is_unmapped(contact.instance)) continue;
        if (keeps_straight_at(body, contact.instance)) return contact.instance;
        // The shorter way round.
        const Vec2 offset = body.shape_bounds().center() - contact.instance.shape_bounds().center();
        const double side = cross(way, offset) >= 0 ? 1 : -1;
        // A flow field's next point is too near to tell when the way is open.
        const double reach =
            ends_there ? length(way) : std::max(length(way), 6 * longer_side(body.shape_bounds().size()));
        detour = Detour{body.position() + unit(way) * reach, contact.normal, side, reach};
        return contact.instance;
    }
    return {};
}

void keep_touching(Instance body, Vec2 way) {
    const std::optional<Obstacle> ahead = follower_mover(body).cast_at_solids(unit(way) * seam_height);
    if (ahead && is_unmapped(ahead->instance)) body.report_contact(ahead->instance);
}

}  // namespace strata::detail
