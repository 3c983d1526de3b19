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
        const std::optional<Vec2> size = source.colliders->moving.cell_size();
        if (!size) return;
        const double cell = longer_side(lower(*size, source.colliders->still.cell_size().value_or(*size)));
        radius =
            std::min(radius, std::max(0.5, cell * 0.5 * world.camera_rig.to_world(source.layer()).scale));
    });
    return radius;
}

// The slack covers both rounding and a position on the very edge of a box.
double with_slack(double distance, Vec2 point) {
    return std::min(distance, 1e300) * (1 + 1e-9) + longer_side(point) * 1e-12 + 1e-9;
}

// Appends those farther than `inner` and at most `outer` away. Returns whether it went through so much of
// the grids that a wider search might as well go through all of them.
bool collect_ring(World& world, Vec2 point, const Selector& selector, double inner, double outer,
                  std::vector<Neighbour>& out) {
    const Rect square = grown({point, point}, Vec2(with_slack(outer, point)));
    std::size_t tested = 0;
    std::size_t population = 0;
    each_source(world, selector, [&](const GridSource& source) {
        const PairSpace space(world, world_space, source.layer());
        const Rect positions = space.box_for_other(square);
        world.broad_phase.fill(*source.colliders, positions);
        const Rect region = grown(positions, Vec2(source.colliders->reach * (1 + 1e-9)));
        population += world.broad_phase.population(*source.colliders);
        tested += source.search_filled(region, [&](const auto& grid, Proxy proxy) {
            const InstanceKey key = grid.key(proxy);
            const double distance = length(space.other_point(world.data(slot_of(key)).position) - point);
            if (distance > inner && distance <= outer && source.admits(world, key))
                out.push_back({distance, key});
        });
    });
    world.stats.collision_checks += tested;
    return tested * 2 >= population;
}

// Whether the square around a ring would take in a crowd at once, as it does when the point is far outside
// one.
bool meets_crowd(World& world, Vec2 point, const Selector& selector, double outer) {
    const StillIndex& index = world.broad_phase.still_index();
    const std::size_t crowd = index.few + index.loose().size();
    const Rect square = grown({point, point}, Vec2(with_slack(outer, point)));
    std::size_t expected = 0;
    each_source(world, selector, [&](const GridSource& source) {
        const Grid* const buckets = index.grid(source.layer());
        const std::size_t population = world.broad_phase.population(*source.colliders);
        if (buckets == nullptr || population <= crowd) return;
        std::size_t met = 0;
        search(*buckets, PairSpace(world, world_space, source.layer()).box_for_other(square),
               [&](Proxy) { ++met; });
        expected += population * met / buckets->size();
    });
    return expected > crowd;
}

// Appends a ring that ends where it has reached so many more buckets of the still index, and returns where
// that is. It uses no collision cells.
double collect_from_buckets(World& world, Vec2 point, const Selector& selector, double inner, double outer,
                            std::size_t bucket_count, std::vector<Neighbour>& out) {
    const StillIndex& index = world.broad_phase.still_index();
    Scratch<LayerIndex> layers;
    each_source(world, selector, [&](const GridSource& source) {
        if (index.grid(source.layer()) != nullptr && std::ranges::count(layers, source.layer()) == 0)
            layers.push_back(source.layer());
    });
    Scratch<std::pair<double, std::uint32_t>> gaps;  // to each bucket, rounded down
    for (const LayerIndex layer : layers) {
        const Grid& buckets = *index.grid(layer);
        const Similarity& to_world = world.camera_rig.to_world(layer);
        const Vec2 own = to_world.point_back(point);
        const double slack = with_slack(0, point) + with_slack(0, own) * to_world.scale;
        for (Proxy proxy = 0; proxy < buckets.size(); ++proxy) {
            const Rect& box = buckets.box(proxy);
            const double gap = length(upper({0, 0}, upper(box.min - own, own - box.max))) * to_world.scale;
            gaps.emplace_back(std::isfinite(gap) ? gap * (1 - 1e-9) - slack : 0,
                              low_half(buckets.key(proxy)));
        }
    }
    const auto beyond =
        std::partition(gaps.begin(), gaps.end(), [&](const auto& gap) { return gap.first <= inner; });
    if (static_cast<std::size_t>(gaps.end() - beyond) > bucket_count) {
        const auto last = beyond + static_cast<std::ptrdiff_t>(bucket_count);
        std::nth_element(beyond, last, gaps.end());
        outer = std::min(outer, last->first);
    }

    const auto offer = [&](std::span<const Slot> slots) {
        world.stats.collision_checks += slots.size();
        for (const Slot slot : slots) {
            const InstanceData& data = world.data(slot);
            if (!world.can_collide(data) || !may_match(world, selector, slot)) continue;
            const double distance =
                length(PairSpace(world, world_space, data.layer).other_point(data.position) - point);
            if (distance > inner && distance <= outer) out.push_back({distance, data.key});
        }
    };
    offer(index.loose());
    for (const auto& [gap, bucket] : gaps) {
        if (gap <= outer) offer(index.bucket(bucket).slots);
    }
    return outer;
}

}  // namespace

InstanceKey find_nearest(World& world, Vec2 point, const Selector& selector, double within) {
    const StaleHitFilter recheck(world);
    Scratch<Neighbour> ring;
    double inner = -1;
    double outer = first_radius(world, selector, within);
    std::size_t bucket_count = 0;  // for the next ring, once the cells have been given up
    for (int round = 0; inner < within; ++round) {
        ring.clear();
        constexpr int usual_rounds = 2;
        if (bucket_count == 0 && round >= usual_rounds && meets_crowd(world, point, selector, outer))
            bucket_count = 4;
        bool saw_most = false;
        if (bucket_count == 0) {
            saw_most = collect_ring(world, point, selector, inner, outer, ring);
        } else {
            bucket_count *= 4;
            outer = collect_from_buckets(world, point, selector, inner, within, bucket_count, ring);
        }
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
