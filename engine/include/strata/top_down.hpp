/// @file
/// Walking in any direction, seen from above.
#pragma once

#include <strata/detail/behavior_memory.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/movement.hpp>

#include <optional>
#include <string>

namespace STRATA_ONE_PER_PROGRAM strata {

/// The ways that a TopDown may be steered.
enum class Directions {
    any,         ///< Wherever the stick points. Keys give eight ways.
    eight,       ///< The nearest multiple of 45 degrees.
    four,        ///< The nearest axis. On a diagonal, the one that was pressed later.
    horizontal,  ///< Left and right alone.
    vertical,    ///< Up and down alone.
};

/// Makes an instance walk where it is steered, sliding along solids. Moving ones push it.
///
/// Speeds are in pixels a second, and none may be negative. A bad field throws `invalid_argument` when it is
/// added, or from the next tick.
struct TopDown {
    /// @name Settings
    /// @{
    double max_speed = 200;     ///< In every direction. A stick pushed halfway gives half.
    double acceleration = 600;  ///< Pixels a second squared, towards that speed. At 0 it never starts.
    double deceleration = 500;  ///< The same, towards rest. Turning round takes the greater of the two.
    Directions directions = Directions::any;  ///< The ways that it may go.
    /// Degrees a second at which it turns to face its way; 0 leaves its angle alone. It does not turn where
    /// there is no room to.
    double turn_speed = 0;
    /// Pixels by which it may clip a corner and still be eased round it; 0 is off. Unset: a third of its
    /// width.
    std::optional<double> corner_correction{};
    bool pushes = true;  ///< Whether it pushes what is Pushable.
    /// @}

    /// @name Driving
    /// @{
    bool read_input = true;  ///< False leaves it to code alone.
    /// A vector; empty is not read. Until a game defines "move", it stands for VectorDef::standard. Any other
    /// name that is not defined throws `not_found` from the tick.
    std::string move_action = "move";
    Vec2 steer{};     ///< Added to the action, and shortened to 1. It stays until it is changed.
    Vec2 velocity{};  ///< Set it for a dash or a blow.
    /// @}

    /// @name State
    /// @{
    Vec2 facing{1, 0};     ///< The unit vector of the way that it was last steered.
    bool crushed = false;  ///< Whether solids leave it no room. It then stays where it is.
    Instance pushing{};    ///< The crate that it moved in the latest tick; null if none.
    /// @}

    detail::TopDownMemory memory{};  ///< The system's own.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
