#include "behaviors/following/detour.hpp"

#include "behaviors/movement/character_mover.hpp"
#include "navigation/travellers.hpp"

namespace strata::detail {
namespace {

// Whether going straight would bring it nearer than it has been. Leaving any sooner could lead it back into
// the same nook for ever.
bool may_leave(const CharacterMover& character, const Detour& detour, Vec2 way, double stride) {
    const std::optional<Obstacle> ahead = character.cast_at_solids(way);
    if (!ahead || !character.body().layout().state<Travellers>().include(ahead->instance)) return true;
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
    if (!body.layout().state<Travellers>().include(met->instance)) {
        detour->side = -detour->side;  // a wall closes this side
        return {};
    }
    detour->normal = met->normal;
    return met->instance;
}

}  // namespace

Instance walk_round_travellers(Instance body, std::optional<Detour>& detour, Vec2 stride, Vec2 way,
                               bool ends_there) {
    const CharacterMover character(body);
    if (detour) {
        if (ends_there) detour->aim = body.position() + way;
        const Vec2 to_aim = detour->aim - body.position();
        detour->nearest = std::min(detour->nearest, length(to_aim));
        if (!may_leave(character, *detour, to_aim, length(stride)))
            return follow_outline(character, detour, length(stride));
        detour.reset();
    }

    const SlideResult moved = move_and_slide(body, stride);
    if (dot(moved.motion, stride) > dot(stride, stride) / 2) return {};
    for (const SlideContact& contact : moved.contacts()) {
        if (!body.layout().state<Travellers>().include(contact.instance)) continue;
        // The shorter way round. Two that meet squarely both keep right.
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

}  // namespace strata::detail
