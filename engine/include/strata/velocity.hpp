/// @file
/// Things that drift and spin.
#pragma once

#include <strata/detail/visibility.hpp>
#include <strata/fwd.hpp>
#include <strata/math.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

/// A behaviour that moves and turns an instance at a steady rate. Each tick does what `move_by(linear * dt)`
/// and `set_angle(angle() + angular * dt)` would, so a child's velocity adds to its parent's motion.
///
/// It passes through solids, unless another behaviour makes it a body or a bullet. The engine never changes
/// these fields.
struct Velocity {
    Vec2 linear{};       ///< Pixels a second, along the axes of the instance's layer.
    double angular = 0;  ///< Clockwise degrees a second.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
