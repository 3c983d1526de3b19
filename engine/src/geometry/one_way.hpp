// Sweeps against surfaces that stop a shape from one side only.
//
// A ramp may be one segment, or many segments, tiles or sprites. Part by part, each joint would be a ledge to
// a shape that has sunk into the next part, so the surface is followed from part to part.
#pragma once

#include "geometry/cast.hpp"

#include <strata/function_ref.hpp>

namespace strata::detail {

struct OneWay {
    Vec2 facing{};
    double max_slope = 50;  // in degrees; a surface ends where it gets steeper
};

// Offers at least those obstacles that touch a region.
using NearbyObstacles = FunctionRef<void(const Rect& region, FunctionRef<void(const PlacedShape&)>)>;

// Only surfaces that face the way stop it. None does of a shape or a part that it overlaps at the start, nor
// one that leads on into the shape where the two meet. `surroundings` includes the obstacle.
std::optional<Impact> one_way_sweep(const PlacedShape& moving, Vec2 motion, const PlacedShape& obstacle,
                                    const OneWay& way, NearbyObstacles surroundings);

}  // namespace strata::detail
