// What can be seen from a point among edges, as a fan of triangles.
//
// The space is a light's own, in which it stands at (0, 0), reaches to 1 and faces along x.
#pragma once

#include "geometry/vector.hpp"

#include <span>
#include <vector>

namespace strata::detail {

// A side of an outline that runs clockwise. It stops what comes from the inside.
struct ShadowEdge {
    Vec2 from, to;
};

// Appends the corners of triangles that cover the part of the square from -1 to 1 which an eye inside it
// sees, within a cone of that many degrees.
void add_fan(Vec2 eye, double cone, std::span<const ShadowEdge> edges, std::vector<glm::vec2>& corners);

}  // namespace strata::detail
