// Which targets a bullet meets on a straight stretch of its way, while they move too.
#pragma once

#include "behaviors/empty_space_cache.hpp"

#include <strata/bullet.hpp>
#include <strata/layer.hpp>

#include <span>
#include <vector>

namespace strata::detail {

// The step that a target or a solid has made so far in this tick, if it is one that bullets allow for.
Vec2 swept_step(Instance target, Layer seen_from);
// The longest of those along either axis.
double farthest_step(Layout layout, const Filter& filter);

// A straight stretch from the bullet's position, flown between two shares of the tick.
struct BulletSegment {
    Vec2 motion{};
    double from = 0;
    double to = 1;
};

struct TargetCrossing {
    double fraction = 0;  // of the leg
    Instance target;
    Vec2 normal{};
};

class BulletTargets {
public:
    explicit BulletTargets(Layout layout) : layout_(layout), empty_space_(layout, patch_side) {}

    // Call before any bullet moves: once, and then for each bullet's targets.
    void begin_tick() {
        kinds_.clear();
        last_layer_ = {};
        harmless_types_.clear();
        empty_space_.forget();
    }
    void obstacles(TypeOrFamily targets);
    // Call after each bullet's flight, since it may itself be a target, or carry one.
    void note_flight(Instance instance);

    // In the order of meeting. The list lasts until the next call.
    std::span<const TargetCrossing> crossings(Instance instance, const Bullet& bullet,
                                              const BulletSegment& leg);

private:
    static constexpr double patch_side = 24;  // bullets are small, and finer patches would each serve few

    struct Kind {
        TypeOrFamily targets;
        Filter filter;
        bool any = false;
        double farthest_step = 0;  // along either axis, in this tick
    };

    const Kind* find(TypeOrFamily targets) const;
    Rect in_world(const Rect& box, Layer layer);
    void gather(Instance instance, Vec2 motion, const Kind& kind);

    Layout layout_;
    std::vector<Kind> kinds_;
    EmptySpaceCache empty_space_;
    std::vector<ObjectType> harmless_types_;  // of bullets that are no bullet's targets
    Layer last_layer_;                        // of the latest bullet
    bool last_layer_is_world_ = false;
    std::vector<Instance> nearby_;
    std::vector<TargetCrossing> crossings_;
};

}  // namespace strata::detail
