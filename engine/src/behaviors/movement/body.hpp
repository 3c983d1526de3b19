// The bodies: instances with a behaviour that keeps them out of solids.
#pragma once

#include "api/moves.hpp"
#include "behaviors/movement/character_mover.hpp"

#include <strata/layout.hpp>

namespace strata::detail {

// A body that is solid itself passes its motion on, as in a stack of crates on a lift, to so many others.
inline constexpr int longest_chain = 16;

// A body in a moving gap of its own size is pinched by rounding. Up to this many skins, that is no squeeze.
inline constexpr double snug_skins = 8;

// The `crushed` field of the behaviour that makes it a body; null if it is none.
const bool* crushed_flag(Instance instance);
void set_crushed(Instance body, bool crushed);

inline bool is_body(Instance instance) {
    return crushed_flag(instance) != nullptr;
}

// Calls fn(filter) for each of those behaviours that the layout has.
void each_body_kind(Layout layout, FunctionRef<void(const Filter&)> fn);

// Has the navigation grids leave out the solids that walk about.
template <class Behavior> void count_as_travellers(Layout layout);

// Directly, or by way of others.
bool rides_on(Instance rider, Instance carrier);

// One that knows a platformer's floors.
CharacterMover mover_for(Instance body, const CharacterMover::Ignored* ignored = nullptr);

// Makes a body's move again, as far as the solids allow. Those that have made much the same move are not in
// its way. Nothing happens to a child, whose moves are mostly its parent's.
void retrace(const Move& move);

// Frees a body from solids without taking it through one. A flip, a turn or a larger picture can make the far
// side of a wall the nearest free place. It moves by at most `reach` along each axis.
bool leave_on_own_side(const CharacterMover& character, Vec2 reach);
// The move that it would make.
std::optional<Vec2> way_on_own_side(const CharacterMover& character, Vec2 reach);

// That of a crushed body, which must not pop out on the far side of what it is pressed against.
inline Vec2 crushed_reach(Instance body) {
    const Vec2 size = body.shape_bounds().size();
    return Vec2(std::min(size.x, size.y) / 2);
}

double deepest_overlap(const CharacterMover& character);
inline bool is_only_snug(const CharacterMover& character) {
    return deepest_overlap(character) <= snug_skins * character.skin();
}

// Whether the body is so deep in a solid that it has no side of its own.
bool is_buried(const CharacterMover& character);

}  // namespace strata::detail
