// The edges by which shapes cast shadows.
#pragma once

#include "geometry/placed_shape.hpp"
#include "render/light/light_fan.hpp"

namespace strata::detail {

// Appends those of a shape that is not compound, counted from `origin`. A line has one each way.
void add_outline(const PlacedShape& shape, Vec2 origin, std::vector<ShadowEdge>& edges);

// Appends what lies in a block of a compound's outer edges: none runs along or through a part of `solid`,
// which is the compound with its neighbours. Blocks that abut have no edge in common.
void add_outer_edges(const PlacedShape& compound, const PlacedShape& solid, const Rect& block,
                     std::vector<ShadowEdge>& edges);

}  // namespace strata::detail
