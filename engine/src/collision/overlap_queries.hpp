// What overlaps a place or an instance.
//
// Every query has two halves. The first walks the cells and runs none of a game's code. The second goes
// through what was found in id order, and only then asks predicates and calls back. So callbacks may change
// anything, and neither they nor the answers depend on how the cells are laid out.
#pragma once

#include "collision/sources.hpp"
#include "geometry/placed_shape.hpp"

namespace strata::detail {

using KeyVisitor = FunctionRef<Visit(InstanceKey)>;

// In world coordinates.
void query_point(World& world, Vec2 point, const Selector& selector, KeyVisitor fn);
void query_shape(World& world, const PlacedShape& placed, const Selector& selector, KeyVisitor fn);
// 0 if there is none.
InstanceKey find_nearest(World& world, Vec2 point, const Selector& selector, double within);

// What an instance would overlap if it were moved by an offset in its layer.
void query_instance(World& world, Slot slot, Vec2 offset, const Selector& selector, KeyVisitor fn);

bool instances_overlap(World& world, Slot a, Slot b);
// In the first one's layer.
std::optional<Penetration> instance_penetration(World& world, Slot a, Slot b, Vec2 offset_of_a = {});

// The exact test for two shapes whose boxes overlap, counted in the stats.
bool shapes_overlap(World& world, const PlacedShape& a, const PlacedShape& b);

}  // namespace strata::detail
