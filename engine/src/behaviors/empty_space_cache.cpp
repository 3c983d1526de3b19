#include "behaviors/empty_space_cache.hpp"

#include "api/moves.hpp"
#include "geometry/predicates.hpp"
#include "geometry/vector.hpp"

#include <strata/solid.hpp>

#include <limits>

namespace strata::detail {

EmptySpaceCache::EmptySpaceCache(Layout layout, double smallest_side)
    : layout_(layout), solids_(Filter::with<Solid>()), smallest_side_(smallest_side) {}

void EmptySpaceCache::survey(Patch& patch, const Rect& area, const Filter& filter) {
    constexpr std::size_t most_boxes = 12;  // beyond which a search is as quick as going through them
    patch.first = static_cast<std::uint32_t>(occupied_.size());
    patch.ground = Ground::listed;
    layout_.query_rect(area, filter, [&](Instance found) {
        if (patch.count == most_boxes) {
            patch.ground = Ground::cluttered;
            return Visit::stop;
        }
        const Footprint footprint = footprint_of(found);
        occupied_.push_back(boxes_.of(footprint.bounds, footprint.layer));
        ++patch.count;
        return Visit::next;
    });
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
        survey(patch, {corner - 0.5, corner + 1.5 * side}, filter);
    }
    if (patch.ground != Ground::listed) return false;
    const std::span<const Rect> taken = std::span(occupied_).subspan(patch.first, patch.count);
    return std::ranges::none_of(taken, [&](const Rect& other) { return touch(other, box); });
}

bool EmptySpaceCache::meets_solid(const Rect& box) {
    constexpr std::size_t solid_kind = std::numeric_limits<std::size_t>::max();
    if (is_clear(box, solids_, solid_kind)) return false;
    bool found = false;
    layout_.query_rect(box, solids_, [&](Instance) {
        found = true;
        return Visit::stop;
    });
    return found;
}

bool EmptySpaceCache::nears_solid(Instance body, Vec2 motion) {
    const Rect box = body.shape_bounds();
    return meets_solid(boxes_.of(merged(box, shifted(box, motion)), body.layer()));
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
