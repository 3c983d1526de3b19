/// @file
/// Walking to a point, around solids.
#pragma once

#include <strata/detail/behavior_memory.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/navigation.hpp>

#include <optional>

namespace STRATA_ONE_PER_PROGRAM strata {

/// How far a PathFollower has got with its latest order.
enum class FollowStatus {
    idle,     ///< It has had none, or was stopped.
    waiting,  ///< It stands until the grid has found a way.
    moving,   ///< It is on its way.
    arrived,  ///< It is at the goal, or as near as the ground or a crowd lets it come.
    no_path,  ///< There is no way, or no grid.
};

/// A behaviour that takes the middle of an instance's shape to a point, by way of a NavGrid and within its
/// budget. It slides along solids, and plans again when its way is blocked. Moving solids push it. One that
/// is itself a Solid blocks no cells, and other followers walk round it.
///
/// One that is held up by others who have arrived at the same goal walks round them until it finds room, and
/// has then arrived too. So a Crowd gathers round its goal and comes to rest.
struct PathFollower {
    double max_speed = 200;                     ///< Pixels a second.
    std::optional<double> acceleration = 1000;  ///< Pixels a second squared. Positive. Unset: at once.
    std::optional<double> deceleration = 2000;  ///< The same, for braking before the goal and after a blow.
    /// Degrees a second at which it turns to face its way; it slows while it faces elsewhere. Zero: it
    /// keeps its angle. One that turns takes its position for its middle.
    double turn_speed = 0;
    std::optional<double> width{};  ///< See PathOptions. Unset: what its shape needs, turning included.
    bool partial = true;            ///< Goes as near as it can to a goal that it cannot reach.
    Instance grid{};                ///< The instance that has the NavGrid. Null: the layout's oldest.

    /// Sets off for a point of the world, along a path of its own. It may be called every tick, to chase
    /// something. Throws `invalid_argument` for NaN and infinity.
    void go_to(Vec2 point);
    /// The same along a flow field, which costs no more for a thousand with this goal than for one.
    void flow_to(Vec2 point);
    /// Stops at once, with no event.
    void stop();
    /// Whether it is waiting or moving.
    bool busy() const { return status == FollowStatus::waiting || status == FollowStatus::moving; }

    Vec2 goal{};           ///< Of the latest order.
    bool by_flow = false;  ///< Whether that was `flow_to`.

    FollowStatus status = FollowStatus::idle;  ///< How far it has got.
    bool falls_short = false;                  ///< Whether its way is a partial one.
    Vec2 velocity{};                           ///< Pixels a second. Set it or add to it for a blow.
    std::vector<Vec2> path{};                  ///< Empty along a flow field.
    std::size_t next = 0;                      ///< The point of the path that it heads for.
    bool crushed = false;  ///< Whether solids leave it no room. It then stays where it is.

    detail::PathFollowerMemory memory{};  ///< The system's own.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

/// Fires when a follower arrives.
Subscription on_arrived(Instance follower, std::function<void()> fn);
/// The same for every instance that passes a filter.
Subscription on_arrived(Layout layout, const Filter& filter, std::function<void(Instance)> fn);

/// Fires when a follower gives up: there is no way, or its grid is gone.
Subscription on_no_path(Instance follower, std::function<void()> fn);
/// The same for every instance that passes a filter.
Subscription on_no_path(Layout layout, const Filter& filter, std::function<void(Instance)> fn);

}  // namespace STRATA_ONE_PER_PROGRAM strata
