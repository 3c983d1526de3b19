/// @file
/// Line of sight.
///
/// A line is blocked if any of it is inside an obstacle, its ends included, or if it runs between two that
/// touch. It may graze one, and end on a surface. The answer is the same from both ends, and costs only the
/// collision cells along the line. NaN, infinity and negative settings throw `invalid_argument`.
#pragma once

#include <strata/filter.hpp>
#include <strata/instance.hpp>
#include <strata/solid.hpp>

namespace strata {

/// What a viewer can take in. It looks from its position along its angle, or backwards if it is mirrored
/// left to right. It is an argument of `can_see`, not a behaviour.
struct Sight {
    double range = 10'000;  ///< Pixels of the viewer's layer.
    double cone = 360;      ///< Degrees from edge to edge.
    /// Whether any part of a target's shape will do, and not only its position. It is searched with lines 2
    /// pixels apart, and at most 128 of them.
    bool any_part = false;

    /// Throws `invalid_argument` for a bad field.
    void validate() const;
    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
};

/// Whether no obstacle lies between two points of the world.
bool line_is_clear(Layout layout, Vec2 from, Vec2 to, const Filter& obstacles = Filter::with<Solid>());

/// Whether a viewer sees a point of its layer. It is no obstacle to itself. A destroyed one sees nothing.
bool can_see(Instance viewer, Vec2 point, const Sight& sight = {},
             const Filter& obstacles = Filter::with<Solid>());
/// Whether it sees an instance, which is no obstacle either. A null or destroyed one is never seen; one of
/// another layout throws `invalid_argument`.
bool can_see(Instance viewer, Instance target, const Sight& sight = {},
             const Filter& obstacles = Filter::with<Solid>());

}  // namespace strata
