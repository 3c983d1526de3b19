/// @file
/// Walking to a point, around solids.
#pragma once

#include <strata/navigation.hpp>

#include <optional>

namespace strata {

/// How far a PathFollower has got with its latest order.
enum class FollowStatus {
    idle,     ///< It has had none, or was stopped.
    waiting,  ///< It stands until the grid has found a way.
    moving,   ///< It is on its way.
    arrived,  ///< It is at the goal, or as near as the ground or a crowd lets it come.
    no_path,  ///< There is no way, or no grid.
};

/// A behaviour that takes the middle of an instance's shape to a point, by way of a NavGrid and within its
/// budget. It slides along solids, and plans again when its way is blocked. It should not itself be a Solid,
/// since that blocks the cells under it.
///
/// One that is held up by others who have arrived at the same goal walks round them until it finds room, and
/// has then arrived too. So a Crowd gathers round its goal and comes to rest.
struct PathFollower {
    double max_speed = 200;      ///< In pixels per second.
    double acceleration = 1000;  ///< In pixels per second squared. Zero: at once.
    double deceleration = 2000;  ///< Before the goal. Zero: at once.
    /// Degrees per second at which it turns to face its way; it slows while it faces elsewhere. Zero: it
    /// keeps its angle. One that turns takes its position for its middle.
    double turn_speed = 0;
    std::optional<double> width{};  ///< See PathOptions. Unset: what its shape needs, turning included.
    bool partial = true;            ///< Whether to go as near as possible to a goal that it cannot reach.
    Instance grid{};                ///< The instance that has the NavGrid. Null: the layout's oldest.

    /// Sets off along a path of its own. It may be called every tick, to chase something. Throws
    /// `invalid_argument` for NaN and infinity.
    void go_to(Vec2 point);
    /// The same along a flow field, which costs no more for a thousand with this goal than for one.
    void flow_to(Vec2 point);
    /// Stops at once, with no event.
    void stop();
    /// Whether it is waiting or moving.
    bool busy() const { return status == FollowStatus::waiting || status == FollowStatus::moving; }

    Vec2 goal{};           ///< Of the latest order.
    bool by_flow = false;  ///< Whether that was `flow_to`.

    FollowStatus status = FollowStatus::idle;
    bool falls_short = false;  ///< Whether its way is a partial one.
    Vec2 velocity{};           ///< What it drove at in the latest tick.
    std::vector<Vec2> path{};  ///< Empty along a flow field.
    std::size_t next = 0;      ///< The point of the path that it heads for.

    /// The system's own notes.
    struct Memory {
        double pace = 0;                         ///< Its speed, which outlasts a short wait.
        std::optional<Vec2> asked_goal{};        ///< Of the request that awaits its answer.
        std::optional<Vec2> path_goal{};         ///< Of the path; unset if a new one is needed.
        std::optional<std::uint64_t> checked{};  ///< The fingerprint of the grid on which it was last free.
        std::optional<Vec2> expected{};          ///< Where its last step led, if nothing has got in the way.
        Vec2 mark{};                             ///< Where it was when the two below were zero.
        double driven = 0;                       ///< In pixels.
        double watched = 0;                      ///< In seconds.
        double held_up = 0;                      ///< Seconds for which it has made little way.
        double veer = 0;    ///< Degrees off its way, while it walks round those who have arrived.
        double veered = 0;  ///< How far it has driven like that, in pixels.

        void fields(Archive& archive);
    } memory{};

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

}  // namespace strata
