#include "collision/overlap_queries.hpp"

#include "base/bucket_sort.hpp"
#include "cells/grid_search.hpp"
#include "collision/pair_space.hpp"
#include "geometry/overlap.hpp"

namespace strata::detail {
namespace {

// Appends the instances but `asker` whose boxes overlap `bounds` and that pass `exact(their figure)`. If
// `bounds` is the searching shape itself, another plain box needs no more testing.
template <class Exact>
void collect(World& world, const Source& source, const Meeting& meeting, const Rect& bounds,
             bool bounds_are_exact, InstanceKey asker, const Exact& exact, std::vector<InstanceKey>& out) {
    const bool boxes_decide = bounds_are_exact && meeting.aligned();
    const Grid& grid = source.grid();
    const std::size_t tested = search(grid, meeting.box_for_other(bounds), [&](Proxy proxy) {
        const InstanceKey key = grid.key(proxy);
        if (key == asker || !source.admits(world, key)) return;
        if ((boxes_decide && grid.is_shape(proxy)) || exact(meeting.other_figure(grid, proxy)))
            out.push_back(key);
    });
    world.stats.collision_checks += tested;
}

void report(World& world, std::vector<InstanceKey>& found, const Selector& selector, KeyVisitor fn) {
    bucket_sort(found, [](InstanceKey key) { return static_cast<double>(key); });
    const Recheck recheck(world);
    for (const InstanceKey key : found) {
        if (recheck.accepts(selector, key) && fn(key) == Visit::stop) return;
    }
}

// Finds what a figure in the meeting's coordinates overlaps.
void collect_figure(World& world, const Source& source, const Meeting& meeting, const Figure& figure,
                    InstanceKey asker, std::vector<InstanceKey>& out) {
    const auto meets = [&](const Figure& other) { return figures_overlap(world, figure, other); };
    collect(world, source, meeting, figure.bounds(), figure.is_upright_box(), asker, meets, out);
}

}  // namespace

bool figures_overlap(World& world, const Figure& a, const Figure& b) {
    if (!a.bounds().overlaps(b.bounds())) return false;
    if (a.is_upright_box() && b.is_upright_box()) return true;
    ++world.stats.polygon_checks;
    return overlaps(a, b);
}

void query_point(World& world, Vec2 point, const Selector& selector, KeyVisitor fn) {
    Scratch<InstanceKey> found;
    each_source(world, selector, [&](const Source& source) {
        const Meeting meeting(world, world_space, source.layer());
        const auto holds_point = [&](const Figure& figure) {
            world.stats.polygon_checks += !figure.is_upright_box();
            return contains(figure, point);
        };
        collect(world, source, meeting, {point, point}, true, 0, holds_point, found);
    });
    report(world, found, selector, fn);
}

void query_figure(World& world, const Figure& figure, const Selector& selector, KeyVisitor fn) {
    Scratch<InstanceKey> found;
    each_source(world, selector, [&](const Source& source) {
        collect_figure(world, source, Meeting(world, world_space, source.layer()), figure, 0, found);
    });
    report(world, found, selector, fn);
}

void query_instance(World& world, Slot slot, Vec2 offset, const Selector& selector, KeyVisitor fn) {
    if (!world.can_collide(world.body(slot))) return;
    const InstanceKey own = world.body(slot).key;
    Scratch<InstanceKey> found;
    each_source(world, selector, [&](const Source& source) {
        const Meeting meeting(world, world.body(slot).layer, source.layer());
        collect_figure(world, source, meeting, meeting.own_figure(slot, offset), own, found);
    });
    // Once a callback has destroyed the asker, it overlaps nothing more.
    const Recheck recheck(world);
    report(world, found, selector,
           [&](InstanceKey key) { return recheck.collides(own) ? fn(key) : Visit::stop; });
}

bool instances_overlap(World& world, Slot a, Slot b) {
    if (!worth_testing(world, a, b)) return false;
    const Meeting meeting(world, world.body(a).layer, world.body(b).layer);
    return figures_overlap(world, meeting.own_figure(a), meeting.other_figure(b));
}

std::optional<Penetration> instance_penetration(World& world, Slot a, Slot b) {
    if (!worth_testing(world, a, b)) return std::nullopt;
    const Meeting meeting(world, world.body(a).layer, world.body(b).layer);
    const Figure own = meeting.own_figure(a);
    const Figure other = meeting.other_figure(b);
    if (!figures_overlap(world, own, other)) return std::nullopt;
    const std::optional<Penetration> found = penetration(own, other);
    if (!found) return std::nullopt;
    return Penetration{meeting.normal_for_own(found->normal), meeting.length_for_own(found->depth)};
}

}  // namespace strata::detail
