// Flies a layout's bullets once in a tick, and then makes up for whatever moves after them.
#pragma once

#include "behaviors/bullets/bullet_flight.hpp"
#include "behaviors/bullets/collision_sweeps.hpp"

#include <strata/wake_zones.hpp>

namespace strata::detail {

class BulletSystem : TransientState {
public:
    // Subscribes it.
    explicit BulletSystem(Layout layout);

    Airspace airspace;

private:
    struct Velocity {
        double speed = 0;
        Vec2 direction{};

        bool operator==(const Velocity&) const = default;
    };
    // A bullet's flight so far in this tick.
    struct Trail {
        Instance instance;
        Vec2 end{};
        Vec2 drift{};
        Vec2 shift{};  // by which a game's code had moved it before the flight
        Velocity before{};
        Velocity after{};
        double distance_before = 0;
        std::size_t first_leg = 0;
        std::size_t leg_count = 0;
        bool touched = false;
        bool straight = false;  // whether it has flown and met nothing, so that it can be flown again
        bool first_tick = false;
    };

    int& count_of(ObjectType type);
    void note_drift_between(int from_order, int to_order);
    void fly_all(double dt);
    void survey(double dt);
    bool can_be_met(Instance instance) const;
    Vec2 drift_of(Instance instance) const;
    void launch(Instance instance, Bullet& bullet, double dt);
    void fly_trail(Trail& trail, Bullet& bullet, const Footprint& footprint, const FlightPlan& plan);
    void note_outcome(Instance instance, const Bullet& bullet);
    void note_move_of_obstacle();
    void skip_own_moves();
    bool admit(Instance instance, const Bullet& bullet);

    void catch_up(double dt);
    bool is_reached(Instance instance, const Bullet& bullet, const Rect& box, const Leg& leg,
                    const Interval& interval);
    void catch_up(Trail& trail, double dt);

    std::span<const Leg> legs_from(std::size_t first, std::size_t count) const {
        return std::span(airspace.legs).subspan(first, count);
    }
    void deliver();
    void destroy_spent();

    Layout layout_;
    CollisionSweeps sweeps_;
    WakeZones hosts_;                                 // of the lodged bullets that rest
    std::vector<std::pair<ObjectType, int>> counts_;  // of the bullets of each type
    // All of these last for one tick at most.
    MotionMark drift_since_;
    std::vector<std::pair<Instance, Vec2>>
        drifts_;                            // what velocities, tweens and waves have added to their ways
    std::vector<ObjectType> types_;         // of the bullets,
    std::vector<ObjectType> target_types_;  // and of those that are targets
    bool carried_others_ = false;           // whether a bullet with children has flown
    std::vector<Trail> trails_;
    bool any_lodged_ = false;
    std::vector<Instance> spent_;
    bool validated_ = false;  // since a game's code last ran
};

}  // namespace strata::detail
