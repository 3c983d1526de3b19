#include "collision/overlap_queries.hpp"

#include "base/bucket_sort.hpp"
#include "collision/meeting.hpp"
#include "geometry/overlap.hpp"

namespace strata::detail {
namespace {

// Appends the instances whose boxes overlap `bounds` and that pass `exact(their figure)`. If `bounds` is
// the searching shape itself, another plain box needs no more testing.
template <class Exact>
void collect(World& world, const Source& source, const Meeting& meeting, const Rect& bounds,
             bool bounds_are_exact, const Exact& exact, std::vector<InstanceKey>& out) {
    const bool boxes_decide = bounds_are_exact && meeting.aligned();
    const std::size_t tested = source.grid().search(meeting.box_for_other(bounds), [&](Proxy proxy) {
        const Slot slot = source.grid().slot(proxy);
        if (!source.admits(world, slot)) return;
        const Body& body = world.body(slot);
        if ((boxes_decide && body.plain_box) || exact(slot)) out.push_back(body.key);
    });
    world.stats.collision_checks += tested;
}

void report(World& world, std::vector<InstanceKey>& found, const Selector& selector, KeyVisitor fn) {
    bucket_sort(found, [](InstanceKey key) { return static_cast<double>(key); });
    for (const InstanceKey key : found) {
        if (accepted(world, selector, key) && fn(key) == Visit::stop) return;
    }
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
        const auto holds_point = [&](Slot slot) {
            const Figure figure = meeting.other_figure(slot);
            world.stats.polygon_checks += !figure.is_upright_box();
            return contains(figure, point);
        };
        collect(world, source, meeting, {point, point}, true, holds_point, found);
    });
    report(world, found, selector, fn);
}

void query_figure(World& world, const Figure& figure, const Selector& selector, KeyVisitor fn) {
    Scratch<InstanceKey> found;
    each_source(world, selector, [&](const Source& source) {
        const Meeting meeting(world, world_space, source.layer());
        const auto meets = [&](Slot slot) {
            return figures_overlap(world, figure, meeting.other_figure(slot));
        };
        collect(world, source, meeting, figure.bounds(), figure.is_upright_box(), meets, found);
    });
    report(world, found, selector, fn);
}

void collect_overlaps(World& world, Slot slot, Vec2 offset, const Source& source,
                      std::vector<InstanceKey>& out) {
    const Meeting meeting(world, world.body(slot).layer, source.layer());
    const Figure figure = meeting.own_figure(slot, offset);
    const auto meets = [&](Slot other) {
        return other != slot && figures_overlap(world, figure, meeting.other_figure(other));
    };
    const std::size_t first_new = out.size();
    collect(world, source, meeting, figure.bounds(), figure.is_upright_box(), meets, out);
    const auto itself =
        std::find(out.begin() + static_cast<std::ptrdiff_t>(first_new), out.end(), world.body(slot).key);
    if (itself != out.end()) out.erase(itself);
}

void query_instance(World& world, Slot slot, Vec2 offset, const Selector& selector, KeyVisitor fn) {
    if (!world.can_collide(world.body(slot))) return;
    Scratch<InstanceKey> found;
    each_source(world, selector,
                [&](const Source& source) { collect_overlaps(world, slot, offset, source, found); });
    const InstanceKey own = world.body(slot).key;
    // Once a callback has destroyed the asker, it overlaps nothing more.
    report(world, found, selector,
           [&](InstanceKey key) { return still_collides(world, own) ? fn(key) : Visit::stop; });
}

bool instances_overlap(World& world, Slot a, Slot b) {
    if (!worth_testing(world, a, b)) return false;
    const Meeting meeting(world, world.body(a).layer, world.body(b).layer);
    return figures_overlap(world, meeting.own_figure(a), meeting.other_figure(b));
}

std::optional<Penetration> instance_penetration(World& world, Slot a, Slot b) {
    if (!instances_overlap(world, a, b)) return std::nullopt;
    const Meeting meeting(world, world.body(a).layer, world.body(b).layer);
    const std::optional<Penetration> found = penetration(meeting.own_figure(a), meeting.other_figure(b));
    if (!found) return std::nullopt;
    return Penetration{meeting.normal_for_own(found->normal), meeting.length_for_own(found->depth)};
}

}  // namespace strata::detail
