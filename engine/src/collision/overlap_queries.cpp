#include "collision/overlap_queries.hpp"

#include "base/bucket_sort.hpp"
#include "collision/pair_space.hpp"
#include "collision/seams.hpp"
#include "geometry/overlap.hpp"

namespace strata::detail {
namespace {

// Appends the instances but `asker` whose boxes overlap `bounds` and that pass `exact(their shape)`. If
// `bounds` is the searching shape itself, another plain box needs no more testing.
template <class Exact>
void collect(World& world, const GridSource& source, const PairSpace& space, const Rect& bounds,
             bool bounds_are_exact, InstanceKey asker, const Exact& exact, std::vector<InstanceKey>& out) {
    const bool boxes_decide = bounds_are_exact && space.aligned();
    const Rect region = space.box_for_other(bounds);
    world.broad_phase.fill(*source.colliders, region);
    const std::size_t tested = source.search_filled(region, [&](const auto& grid, Proxy proxy) {
        const InstanceKey key = grid.key(proxy);
        if (key == asker || !source.admits(world, key)) return;
        if ((boxes_decide && grid.is_shape(proxy)) || exact(space.other_shape(grid, proxy)))
            out.push_back(key);
    });
    world.stats.collision_checks += tested;
}

void report(World& world, std::vector<InstanceKey>& found, const Selector& selector, KeyVisitor fn) {
    bucket_sort(found, [](InstanceKey key) { return static_cast<double>(key); });
    const StaleHitFilter recheck(world);
    for (const InstanceKey key : found) {
        if (recheck.accepts(selector, key) && fn(key) == Visit::stop) return;
    }
}

// Finds what a shape in the pair space's coordinates overlaps.
void collect_shape(World& world, const GridSource& source, const PairSpace& space, const PlacedShape& placed,
                   InstanceKey asker, std::vector<InstanceKey>& out) {
    const auto meets = [&](const PlacedShape& other) { return shapes_overlap(world, placed, other); };
    collect(world, source, space, placed.bounds(), placed.is_upright_box(), asker, meets, out);
}

// A point between two tilemaps is in neither's box, but is inside all the same.
void collect_seam(World& world, const GridSource& source, const PairSpace& space, Vec2 point,
                  std::vector<InstanceKey>& out) {
    const Rect region = space.box_for_other(grown({point, point}, Vec2(hair_at({point, point}))));
    world.broad_phase.fill(*source.colliders, region);
    Seams seams;
    source.search_filled(region, [&](const auto& grid, Proxy proxy) {
        const InstanceKey key = grid.key(proxy);
        if (!grid.is_shape(proxy) && world.data(slot_of(key)).compound && source.admits(world, key))
            seams.note({key, space.other_shape(grid, proxy)});
    });
    if (const InstanceKey holder = seams.holder_of(point); holder != 0) out.push_back(holder);
}

}  // namespace

bool shapes_overlap(World& world, const PlacedShape& a, const PlacedShape& b) {
    if (!a.bounds().overlaps(b.bounds())) return false;
    if (a.is_upright_box() && b.is_upright_box()) return true;
    ++world.stats.polygon_checks;
    return overlaps(a, b);
}

void query_point(World& world, Vec2 point, const Selector& selector, KeyVisitor fn) {
    Scratch<InstanceKey> found;
    each_source(world, selector, [&](const GridSource& source) {
        const PairSpace space(world, world_space, source.layer());
        const auto holds_point = [&](const PlacedShape& placed) {
            world.stats.polygon_checks += !placed.is_upright_box();
            return contains(placed, point);
        };
        collect(world, source, space, {point, point}, true, 0, holds_point, found);
        if (world.compound_count() > 1) collect_seam(world, source, space, point, found);
    });
    report(world, found, selector, fn);
}

void query_shape(World& world, const PlacedShape& placed, const Selector& selector, KeyVisitor fn) {
    Scratch<InstanceKey> found;
    each_source(world, selector, [&](const GridSource& source) {
        collect_shape(world, source, PairSpace(world, world_space, source.layer()), placed, 0, found);
    });
    report(world, found, selector, fn);
}

void query_instance(World& world, Slot slot, Vec2 offset, const Selector& selector, KeyVisitor fn) {
    if (!world.can_collide(world.data(slot))) return;
    const InstanceKey own = world.data(slot).key;
    Scratch<InstanceKey> found;
    each_source(world, selector, [&](const GridSource& source) {
        const PairSpace space(world, world.data(slot).layer, source.layer());
        collect_shape(world, source, space, space.own_shape(slot, offset), own, found);
    });
    // Once a callback has destroyed the asker, it overlaps nothing more.
    const StaleHitFilter recheck(world);
    report(world, found, selector,
           [&](InstanceKey key) { return recheck.collides(own) ? fn(key) : Visit::stop; });
}

bool instances_overlap(World& world, Slot a, Slot b) {
    if (!worth_testing(world, a, b)) return false;
    const PairSpace space(world, world.data(a).layer, world.data(b).layer);
    return shapes_overlap(world, space.own_shape(a), space.other_shape(b));
}

std::optional<Penetration> instance_penetration(World& world, Slot a, Slot b, Vec2 offset_of_a) {
    if (!worth_testing(world, a, b)) return std::nullopt;
    const PairSpace space(world, world.data(a).layer, world.data(b).layer);
    const PlacedShape own = space.own_shape(a, offset_of_a);
    const PlacedShape other = space.other_shape(b);
    if (!shapes_overlap(world, own, other)) return std::nullopt;
    const std::optional<Penetration> found = penetration(own, other);
    if (!found) return std::nullopt;
    return Penetration{space.normal_for_own(found->normal), space.length_for_own(found->depth)};
}

}  // namespace strata::detail
