/// @file
/// Things that fly until they hit something.
#pragma once

#include <strata/detail/behavior_memory.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/owner.hpp>
#include <strata/type_or_family.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

/// What a bullet does when it meets a Solid.
enum class AtSolid {
    destroy,  ///< It is destroyed, after this tick's collision events.
    stop,     ///< It sticks there, and goes along if the solid moves.
    bounce,   ///< It goes on in the same tick, and rolls once it is too slow to leave the surface.
    pass,     ///< Nothing: solids are not looked for.
};

/// A behaviour that flies an instance. Its whole way is swept against the ways of others, so it skips
/// nothing, however fast either is and in whichever phase the other moves. Each solid or target that it meets
/// fires `on_bullet_hit`, and anything that it meets fires `on_collision`.
///
/// One that starts inside a solid hits it at once. If it bounces it is pushed out first, or else stopped.
struct Bullet {
    /// The most bounces in one tick. The rest of that tick's way is dropped.
    static constexpr int max_bounces_per_tick = 16;

    double speed = 400;             ///< Pixels a second. Not negative. Follows the flight.
    Vec2 direction{};               ///< Of any length; zero takes the instance's angle. Follows the flight.
    double acceleration = 0;        ///< Pixels a second squared along its way. A negative one brakes to rest.
    Vec2 gravity{};                 ///< Pixels a second squared.
    std::optional<double> range{};  ///< It is destroyed where `distance` reaches this.
    /// Whether the instance turns to face its way, where solids leave room. Turning it then steers it.
    bool face_motion = true;
    AtSolid at_solid = AtSolid::destroy;  ///< What it does at a Solid.
    double restitution = 1;  ///< The share of its speed into a surface that a bounce gives back, from 0 to 1.
    /// A bounce leaves it no faster than this. A solid that is faster still pushes it along.
    std::optional<double> max_bounce_speed{};
    TypeOrFamily targets{};  ///< What else it hits.
    int pierce = 0;          ///< How many more targets it passes before one destroys it, or `forever`.
    Instance shooter{};      ///< Never hit, and nor are its descendants or the bullet's own.

    bool stopped = false;  ///< Holds it in place. AtSolid::stop sets it, and sets the speed to 0.

    double distance = 0;   ///< Pixels flown.
    bool crushed = false;  ///< Whether solids leave a bouncing one no room. It then stays where it is.

    detail::BulletMemory memory{};  ///< The system's own.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

/// Where a bullet met a solid or a target, in the bullet's layer.
struct BulletHit {
    Instance instance;  ///< What it met.
    Vec2 position{};    ///< The bullet's position at that moment.
    Vec2 normal{};      ///< Of the other's surface, of unit length.

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
};

/// Fires for each hit, in the order of flight, once all bullets have moved. A hit by something that moves
/// later in the tick fires after that move. Rolling is no hit.
Subscription on_bullet_hit(Instance bullet, std::function<void(BulletHit)> fn);
/// The same for every bullet that passes a filter.
Subscription on_bullet_hit(Layout layout, const Filter& bullets, std::function<void(Instance, BulletHit)> fn);

}  // namespace STRATA_ONE_PER_PROGRAM strata
