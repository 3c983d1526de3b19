// Cuts a polygon into convex pieces.
#pragma once

#include <strata/math.hpp>

#include <span>
#include <vector>

namespace strata::detail {

struct Corner {
    Vec2 at;
    bool seam;  // whether the edge to the next corner lies inside the polygon, and so is no surface
};

struct Decomposition {
    // Convex and clockwise. They tile the polygon.
    std::vector<std::vector<Corner>> pieces;
    // A point or segment on a seam is strictly inside neither piece, so a small quadrilateral covers each
    // seam.
    std::vector<std::vector<Corner>> patches;
};

// The outline must be clockwise and must not touch itself. A convex one stays whole.
Decomposition decompose(std::span<const Vec2> outline);

}  // namespace strata::detail
