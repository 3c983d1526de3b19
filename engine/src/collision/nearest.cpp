#include "base/scratch.hpp"
#include "cells/grid_search.hpp"
#include "collision/overlap_queries.hpp"
#include "collision/pair_space.hpp"

namespace strata::detail {
namespace {

struct Neighbour {
    double distance;
    InstanceKey key;

    bool operator<(const Neighbour& other) const {
        return distance < other.distance || (distance == other.distance && key < other.key);
    }
};

// Half a cell of the finest grid: about where the closest few instances are.
double first_radius(World& world, const Selector& selector, double within) {
    double radius = within;
    each_source(world, selector, [&](const GridSource& source) {
        if (!source.grid().has_cells()) return;
        const double cell = longer_side(source.grid().tiling(0).cell_size());
        radius =
            std::min(radius, std::max(0.5, cell * 0.5 * world.camera_rig.to_world(source.layer()).scale));
    });
    return radius;
}

// Appends those farther than `inner` and at most `outer` away. Returns whether it went through so much of
// the grids that a wider search might as well go through all of them.
bool collect_ring(World& world, Vec2 point, const Selector& selector, double inner, double outer,
                  std::vector<Neighbour>& out) {
    // Cells hold shapes, and the slack covers both rounding and a position on the very edge of one.
    const Rect square =
        grown({point, point}, Vec2(std::min(outer, 1e300) * (1 + 1e-9) + longer_side(point) * 1e-12 + 1e-9));
    std::size_t tested = 0;
    std::size_t population = 0;
    each_source(world, selector, [&](const GridSource& source) {
        const PairSpace space(world, world_space, source.layer());
        const Rect region = grown(space.box_for_other(square), Vec2(source.colliders->reach * (1 + 1e-9)));
        population += source.grid().size();
        tested += search(source.grid(), region, [&](Proxy proxy) {
            const InstanceKey key = source.grid().key(proxy);
            const double distance = length(space.other_point(world.data(slot_of(key)).position) - point);
            if (distance > inner && distance <= outer && source.admits(world, key))
                out.push_back({distance, key});
        });
    });
    world.stats.collision_checks += tested;
    return tested * 2 >= population;
}

}  // namespace

InstanceKey find_nearest(World& world, Vec2 point, const Selector& selector, double within) {
    const StaleHitFilter recheck(world);
    Scratch<Neighbour> ring;
    double inner = -1;
    double outer = first_radius(world, selector, within);
    for (int round = 0; inner < within; ++round) {
        ring.clear();
        const bool saw_most = collect_ring(world, point, selector, inner, outer, ring);
        // Usually the very nearest is taken, so a heap beats sorting.
        const auto farther = [](const Neighbour& a, const Neighbour& b) { return b < a; };
        for (std::ranges::make_heap(ring, farther); !ring.empty(); ring.pop_back()) {
            if (recheck.accepts(selector, ring.front().key)) return ring.front().key;
            std::ranges::pop_heap(ring, farther);
        }
        constexpr int most_rounds = 24;
        inner = std::exchange(outer, saw_most || round == most_rounds ? within : std::min(within, outer * 2));
    }
    return 0;
}

}  // namespace strata::detail
