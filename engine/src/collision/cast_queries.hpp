// What a ray or a moving instance runs into. These have the two halves that overlap_queries.hpp describes.
#pragma once

#include "collision/sources.hpp"

namespace strata::detail {

// A motion with its SweepOptions, in the moving instance's layer.
struct Sweep {
    Vec2 motion{};
    Vec2 offset{};
    Vec2 one_way{};
    double max_slope = 0;
};

struct CastHit {
    double fraction = 0;
    InstanceKey key = 0;
    Vec2 normal{};

    bool operator<(const CastHit& other) const {
        return fraction < other.fraction || (fraction == other.fraction && key < other.key);
    }
};

// In world coordinates.
std::optional<CastHit> first_ray_hit(World& world, Vec2 from, Vec2 motion, const Selector& selector);
void each_ray_hit(World& world, Vec2 from, Vec2 motion, const Selector& selector,
                  FunctionRef<void(const CastHit&)> fn);

// In the instance's layer.
std::optional<CastHit> first_sweep_hit(World& world, Slot slot, const Sweep& sweep, const Selector& selector);
std::optional<CastHit> sweep_hit_on(World& world, Slot slot, const Sweep& sweep, Slot obstacle);

}  // namespace strata::detail
