// Where an instance shows, and where it stands in a y-sorted layer.
#pragma once

#include "base/ids.hpp"

#include <strata/math.hpp>

namespace strata {
class SortedPieces;
}

namespace strata::detail {

class World;

// The box around what it shows now: its image, or its drawable's bounds.
Rect drawn_bounds(const World& world, Slot slot);
// A box around what it shows at any moment between the last two ticks, and the same for its shape.
Rect swept_bounds(const World& world, Slot slot);
Rect swept_shape_bounds(const World& world, Slot slot);
// Whether its shape can be seen to lie within what it shows.
bool shows_whole_shape(const World& world, Slot slot);

// Where it stands among the instances of a y-sorted layer.
double sort_y(const World& world, Slot slot);
// Null unless it has a drawable whose pieces its layer sorts. It is then listed before any of them is due.
const SortedPieces* sorted_pieces(const World& world, Slot slot);

}  // namespace strata::detail
