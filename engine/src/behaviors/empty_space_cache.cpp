#include "behaviors/empty_space_cache.hpp"

#include "behaviors/behavior_system.hpp"
#include "geometry/vector.hpp"

#include <strata/solid.hpp>

#include <limits>

namespace strata::detail {

EmptySpaceCache::EmptySpaceCache(Layout layout, double smallest_side)
    : layout_(layout), solids_(Filter::with<Solid>()), smallest_side_(smallest_side) {}

bool EmptySpaceCache::finds(const Rect& box, const Filter& filter) const {
    bool found = false;
    layout_.query_rect(box, filter, [&](Instance) {
        found = true;
        return Visit::stop;
    });
    return found;
}

bool EmptySpaceCache::is_clear(const Rect& box, const Filter& filter, std::size_t kind) {
    constexpr double farthest = 1.2e9;  // keeps columns and rows in range
    const double size = longer_side(box.size());
    if (!(std::abs(box.min.x) < farthest && std::abs(box.min.y) < farthest && size < farthest)) return false;

    // A patch takes the boxes that start in one square, and reaches half a square further to hold them whole.
    double side = smallest_side_;
    while (side < 2 * size + 1) side *= 2;
    const auto column = static_cast<std::uint32_t>((box.min.x + farthest) / side);
    const auto row = static_cast<std::uint32_t>((box.min.y + farthest) / side);
    Patch& patch = patches_[row % patches_across * patches_across + column % patches_across];

    // The first box in a patch may be the only one, so the patch is searched only for the second.
    if (patch.age != age_ || patch.column != column || patch.row != row || patch.kind != kind ||
        patch.side != side) {
        patch = {age_, kind, side, column, row, Ground::unknown};
    } else if (patch.ground == Ground::unknown) {
        const Vec2 corner = Vec2{column, row} * side - farthest;
        patch.ground = finds({corner - 0.5, corner + 1.5 * side}, filter) ? Ground::cluttered : Ground::clear;
    }
    return patch.ground == Ground::clear;
}

bool EmptySpaceCache::meets_solid(const Rect& box) {
    constexpr std::size_t solid_kind = std::numeric_limits<std::size_t>::max();
    return !is_clear(box, solids_, solid_kind) && finds(box, solids_);
}

bool EmptySpaceCache::nears_solid(Instance body, Vec2 motion) {
    const Rect box = body.shape_bounds();
    return meets_solid(box_in_world(merged(box, shifted(box, motion)), body.layer()));
}

// Any grandchild counts, which spares a walk through the whole hierarchy.
void EmptySpaceCache::note_move(Instance body) {
    if (body.has<Solid>()) forget();
    body.each_child([&](Instance child) {
        if (child.has<Solid>()) forget();
        child.each_child([&](Instance) { forget(); });
    });
}

}  // namespace strata::detail
