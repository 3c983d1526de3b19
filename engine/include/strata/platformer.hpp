/// @file
/// Running and jumping, seen from the side.
#pragma once

#include <strata/detail/behavior_memory.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/movement.hpp>

#include <string>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Which way a Platformer falls.
enum class GravityDirection { down, left, up, right };

/// Makes an instance run, jump and fall among solids and jump-throughs. Moving ones carry and push it.
///
/// Speeds are in pixels a second and times in seconds, and none may be negative. Walking is along x, or along
/// y where gravity is sideways. A bad field throws `invalid_argument` when it is added, or from the next
/// tick.
struct Platformer {
    /// @name Settings
    /// @{
    double max_speed = 330;        ///< Of walking. Slopes do not change it.
    double acceleration = 1500;    ///< Pixels a second squared, towards that speed. At 0 it never starts.
    double deceleration = 1500;    ///< The same, towards rest. Turning round takes the greater of the two.
    double air_control = 1;        ///< A factor on both in the air.
    double jump_speed = 650;       ///< At take-off, on top of that of a rising floor.
    double gravity = 1500;         ///< Pixels a second squared.
    double max_fall_speed = 1000;  ///< Where gravity stops adding.
    GravityDirection gravity_direction = GravityDirection::down;  ///< Which way it falls.
    double max_slope = 50;                                        ///< The steepest floor, up to 89 degrees.
    int air_jumps = 0;         ///< Between two landings: 1 is a double jump.
    double jump_sustain = 0;   ///< How long a held jump keeps its speed.
    double jump_cut = 0;       ///< The share of a jump's speed, up to 1, that letting go takes away.
    double coyote_time = 0.1;  ///< How long after leaving a floor it can still jump from it.
    double jump_buffer = 0.1;  ///< How long a jump that comes too early waits for a floor.
    /// Pixels by which a jump is moved aside when its head barely clips a corner. Try a quarter of its width.
    double corner_correction = 0;
    bool inherit_floor_velocity =
        false;           ///< Whether it keeps a moving floor's sideways speed until it lands.
    bool pushes = true;  ///< Whether it pushes what is Pushable.
    /// @}

    /// @name Actions
    /// An empty name is not read. Until a game defines "move" and "jump", they stand for
    /// VectorDef::standard, and for the space bar and a gamepad's south button. Any other name that is not
    /// defined throws `not_found` from the tick.
    /// @{
    bool read_input = true;            ///< False leaves it to code alone.
    std::string move_action = "move";  ///< A vector or an axis. Down and jump drop through a jump-through.
    std::string jump_action = "jump";  ///< An action.
    std::string drop_action{};         ///< An action that drops by itself.
    /// @}

    /// @name Driving by code
    /// These add to the actions. The tick that reads one of the three requests clears it.
    /// @{
    double walk = 0;        ///< From -1 to 1, as a stick is held. It stays until it is changed.
    bool jump = false;      ///< Presses jump, and holds it.
    bool end_jump = false;  ///< Lets go of it.
    bool drop = false;      ///< Drops through the jump-through that it stands on.
    Vec2 velocity{};        ///< Its own, without a floor's. Set it for a spring or a blow.
    /// @}

    /// @name State
    /// @{
    Instance floor{};          ///< What it stands on; null in the air.
    int wall = 0;              ///< The side, -1 or 1, on which a wall stopped it in the latest tick; or 0.
    int facing = 1;            ///< The way that it last tried to walk: -1 or 1.
    bool jumping = false;      ///< Whether it is rising from a jump that is still held.
    bool falling = false;      ///< Whether it is on its way down.
    bool crushed = false;      ///< Whether solids leave it no room. It then stays where it is.
    double landing_speed = 0;  ///< How fast it was falling when it last landed.
    int air_jumps_used = 0;    ///< Since then.
    Instance pushing{};        ///< The crate that it moved in the latest tick; null if none.
    /// @}

    /// Whether it stands on something.
    bool on_floor() const { return floor.alive(); }
    /// The unit vector out of the floor at its feet; zero in the air.
    Vec2 floor_normal() const { return on_floor() ? memory.footing.normal : Vec2{}; }
    /// How fast the floor moved there in the latest tick; zero in the air.
    Vec2 floor_velocity() const { return on_floor() ? memory.footing.velocity : Vec2{}; }
    /// The unit vector against gravity.
    Vec2 up() const;

    detail::PlatformerMemory memory{};  ///< The system's own.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

/// Fires when it jumps, from a floor or in the air. These events come once all platformers have moved.
Subscription on_jump(Instance body, std::function<void()> fn);
/// Fires when it comes down on a floor.
Subscription on_landed(Instance body, std::function<void()> fn);
/// Fires when it starts downwards: at the top of a jump, or off a ledge.
Subscription on_fall(Instance body, std::function<void()> fn);
/// The same three for every instance that passes a filter.
Subscription on_jump(Layout layout, const Filter& filter, std::function<void(Instance)> fn);
Subscription on_landed(Layout layout, const Filter& filter, std::function<void(Instance)> fn);
Subscription on_fall(Layout layout, const Filter& filter, std::function<void(Instance)> fn);

}  // namespace STRATA_ONE_PER_PROGRAM strata
