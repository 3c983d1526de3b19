#include "collision/cast_queries.hpp"

#include "base/scratch.hpp"
#include "cells/grid_cast.hpp"
#include "collision/pair_space.hpp"
#include "collision/seams.hpp"
#include "geometry/one_way.hpp"

namespace strata::detail {
namespace {

// The hits of one cast, over all the grids that it goes through.
class Hits {
public:
    // Without predicates, nothing beyond the nearest hit so far can be the first.
    Hits(World& world, const Selector& selector, bool first_only)
        : world_(world), selector_(selector), stops_early_(first_only && !asks_game(selector)) {}

    // `moving` and `motion` are in the pair space's coordinates, and `exact` takes an obstacle in them.
    template <class Exact>
    void collect(const GridSource& source, const PairSpace& space, const PlacedShape& moving, Vec2 motion,
                 Slot itself, const Exact& exact, bool mends_seams = true) {
        std::optional<Seams> seams;
        mends_seams = mends_seams && world_.compound_count() > 1;
        const auto test = [&](const auto& grid, Proxy proxy) {
            const InstanceKey key = grid.key(proxy);
            if (slot_of(key) == itself || !source.admits(world_, key)) return;
            const PlacedShape obstacle = space.other_shape(grid, proxy);
            world_.stats.polygon_checks += !(moving.is_upright_box() && obstacle.is_upright_box());
            const Seams::Member* const known = seams ? seams->find(key) : nullptr;
            const std::optional<Impact> impact = known != nullptr ? known->impact : exact(obstacle);
            if (mends_seams && known == nullptr && obstacle.is_compound() &&
                world_.data(slot_of(key)).compound)
                (seams ? *seams : seams.emplace()).note({key, obstacle, impact});
            if (!impact || impact->fraction > limit_) return;
            const CastHit hit{impact->fraction, key, space.normal_for_own(impact->normal)};
            if (!stops_early_) return all().push_back(hit);
            if (!nearest_ || hit < *nearest_) nearest_ = hit;
            limit_ = hit.fraction;
        };
        const Rect box = space.box_for_other(moving.bounds());
        const Vec2 way = space.vector_for_other(motion);
        world_.broad_phase.fill(*source.colliders, box, way, limit_);

        const std::tuple before{limit_, nearest_};
        const std::size_t count_before = all_ ? all_->size() : 0;
        constexpr int most_mendings = 4;  // each may bring further maps into reach
        for (int mendings = 0;; ++mendings) {
            source.each_part(1, [&](const auto& grid) {
                const std::size_t tested =
                    cast_through(grid, box, way, limit_, [&](Proxy proxy) { test(grid, proxy); });
                world_.stats.collision_checks += tested;
            });
            if (!seams || mendings == most_mendings || !seams->mend(moving, motion, exact)) return;
            // A false hit may have cut the walk short.
            std::tie(limit_, nearest_) = before;
            if (all_) all_->resize(count_before);
        }
    }

    void collect_ray(Vec2 from, Vec2 motion) {
        each_source(world_, selector_, [&](const GridSource& source) {
            collect(source, PairSpace(world_, world_space, source.layer()), PlacedShape::box({from, from}),
                    motion, none,
                    [&](const PlacedShape& obstacle) { return raycast(obstacle, from, motion); });
        });
    }

    void report(FunctionRef<Visit(const CastHit&)> fn) {
        std::sort(all().begin(), all().end());
        const StaleHitFilter recheck(world_);
        InstanceKey previous = 0;  // a box in several cells is hit in each, at the same fraction
        for (const CastHit& hit : all()) {
            if (std::exchange(previous, hit.key) == hit.key) continue;
            if (recheck.accepts(selector_, hit.key) && fn(hit) == Visit::stop) return;
        }
    }

    std::optional<CastHit> first() {
        if (stops_early_) return nearest_;
        std::optional<CastHit> first;
        report([&](const CastHit& hit) {
            first = hit;
            return Visit::stop;
        });
        return first;
    }

private:
    Scratch<CastHit>& all() { return all_ ? *all_ : all_.emplace(); }

    World& world_;
    const Selector& selector_;
    const bool stops_early_;
    double limit_ = 1;
    std::optional<CastHit> nearest_;       // if it stops early
    std::optional<Scratch<CastHit>> all_;  // if not
};

// An instance on its way, in a pair space's coordinates.
struct SweptShape {
    SweptShape(const PairSpace& space, Slot slot, const Sweep& way)
        : placed(space.own_shape(slot, way.offset)), motion(space.own_vector(way.motion)),
          one_way{space.own_vector(way.one_way), way.max_slope} {}

    std::optional<Impact> against(const PlacedShape& obstacle, NearbyObstacles surroundings) const {
        return one_way.facing == Vec2{} ? sweep(placed, motion, obstacle)
                                        : one_way_sweep(placed, motion, obstacle, one_way, surroundings);
    }

    PlacedShape placed;
    Vec2 motion;
    OneWay one_way;
};

}  // namespace

std::optional<CastHit> first_ray_hit(World& world, Vec2 from, Vec2 motion, const Selector& selector) {
    Hits hits(world, selector, true);
    hits.collect_ray(from, motion);
    return hits.first();
}

void each_ray_hit(World& world, Vec2 from, Vec2 motion, const Selector& selector,
                  FunctionRef<void(const CastHit&)> fn) {
    Hits hits(world, selector, false);
    hits.collect_ray(from, motion);
    hits.report([&](const CastHit& hit) {
        fn(hit);
        return Visit::next;
    });
}

std::optional<CastHit> first_sweep_hit(World& world, Slot slot, const Sweep& sweep,
                                       const Selector& selector) {
    if (!world.can_collide(world.data(slot))) return std::nullopt;
    Hits hits(world, selector, true);
    each_source(world, selector, [&](const GridSource& source) {
        const PairSpace space(world, world.data(slot).layer, source.layer());
        const SweptShape moving(space, slot, sweep);
        const auto surroundings = [&](const Rect& region, FunctionRef<void(const PlacedShape&)> fn) {
            source.search_filled(space.box_for_other(region), [&](const auto& grid, Proxy proxy) {
                if (slot_of(grid.key(proxy)) != slot && source.admits(world, grid.key(proxy)))
                    fn(space.other_shape(grid, proxy));
            });
        };
        const auto exact = [&](const PlacedShape& obstacle) {
            return moving.against(obstacle, surroundings);
        };
        // A one-way sweep looks across seams by itself.
        hits.collect(source, space, moving.placed, moving.motion, slot, exact, sweep.one_way == Vec2{});
    });
    return hits.first();
}

std::optional<CastHit> sweep_hit_on(World& world, Slot slot, const Sweep& sweep, Slot obstacle) {
    if (!worth_testing(world, slot, obstacle)) return std::nullopt;
    const PairSpace space(world, world.data(slot).layer, world.data(obstacle).layer);
    const PlacedShape other = space.other_shape(obstacle);
    const auto alone = [&](const Rect&, FunctionRef<void(const PlacedShape&)> fn) { fn(other); };
    const std::optional<Impact> impact = SweptShape(space, slot, sweep).against(other, alone);
    if (!impact) return std::nullopt;
    return CastHit{impact->fraction, world.data(obstacle).key, space.normal_for_own(impact->normal)};
}

}  // namespace strata::detail
