// Sweeps bullets against whatever an `on_collision` pairs them with, since the events alone only sample.
#pragma once

#include "behaviors/bullets/airspace.hpp"

namespace strata::detail {

struct FlownWay {
    std::span<const Leg> legs;
    Interval interval{};
    bool touched = false;      // whether it has met a solid or a target too
    bool first_tick = false;   // whether no sample can have seen it where it starts
    bool catches_up = false;   // whether it is swept for moves that came after its flight
    bool recent_only = false;  // whether only recent moves can have brought anything new onto these legs
};

class CollisionSweeps {
public:
    explicit CollisionSweeps(Airspace& airspace) : airspace_(airspace) {}

    // Finds the subscriptions that concern the bullets in flight, which are all of these types.
    void find_subscriptions(std::span<const ObjectType> types, std::size_t count,
                            FunctionRef<Instance(std::size_t)> flown);
    void clear() { pairs_.clear(); }
    bool empty() const { return pairs_.empty(); }

    // Reports what it has met as contacts.
    void sweep(Instance instance, const Bullet& bullet, const FlownWay& way);

private:
    struct Pair {
        CollisionGroup bullets;
        SweptGroup* others;
    };

    Airspace& airspace_;
    std::vector<Pair> pairs_;
};

}  // namespace strata::detail
