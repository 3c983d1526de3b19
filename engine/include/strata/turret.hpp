/// @file
/// Things that aim and shoot.
#pragma once

#include <strata/detail/behavior_memory.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/instance.hpp>
#include <strata/subscription.hpp>
#include <strata/type_or_family.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Which target a turret takes.
enum class TargetChoice {
    first,    ///< The oldest in range, which it keeps for as long as it can.
    nearest,  ///< Whichever is nearest in each tick.
};

/// A behaviour that turns an instance towards a target and says when to shoot. The game makes the shot, in
/// `on_shoot`. A target that is destroyed, stops colliding or gets out of range or sight is replaced in the
/// next tick, before any further shot. It leads a target by how that moves in ticks: a teleport does not
/// count.
struct Turret {
    /// The most shots in one tick. Further ones are dropped.
    static constexpr int max_shots_per_tick = 100;

    TypeOrFamily targets{};  ///< What it looks for. Nothing: only a `target` that the game sets.
    TargetChoice choice = TargetChoice::first;  ///< Which of them it takes.
    double range = 300;                         ///< Pixels, from position to position.
    double reload_time = 1;                     ///< Seconds from shot to shot. Positive.
    double turn_speed = 180;                    ///< Degrees a second. At 0 it keeps its angle.
    double tolerance = 1;                       ///< It shoots when its aim is within this many degrees.
    double shot_speed = 0;  ///< Pixels a second. Unless 0, it aims where such a shot would meet the target.
    bool needs_sight = false;  ///< Whether solids, other than its parent, hide a target's position.

    bool hold_fire = false;  ///< It aims and does not shoot.
    Instance target{};       ///< Null if it has none. The game may set it.

    double cooldown = 0;  ///< Seconds until it can shoot.

    detail::TurretMemory memory{};  ///< The system's own.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

/// Fires for each shot with its target, once all turrets have turned. An earlier callback may have destroyed
/// the target, whose handle is still usable.
Subscription on_shoot(Instance turret, std::function<void(Instance target)> fn);
/// The same for every turret that passes a filter.
Subscription on_shoot(Layout layout, const Filter& turrets,
                      std::function<void(Instance turret, Instance target)> fn);

}  // namespace STRATA_ONE_PER_PROGRAM strata
