#include "collision/pair_sides.hpp"

#include "collision/pair_space.hpp"

namespace strata::detail {

PairSides::PairSides(World& world, const Selector& a, const Selector& b)
    : world_(world), a_{a}, b_{b}, symmetric_(same_selector(a, b)) {
    for (Side* const side : {&a_, &b_}) {
        each_source(world, side->selector, [&](const GridSource& source) {
            side->sources.push_back(source);
            side->population += world.broad_phase.population(*source.colliders);
        });
    }
}

bool PairSides::list_smaller(FunctionRef<bool(LayerIndex, LayerIndex)> wanted, std::size_t most,
                             std::vector<Slot>& out) const {
    Scratch<const Colliders*> listed;
    for (const GridSource& source_a : a_.sources) {
        for (const GridSource& source_b : b_.sources) {
            if (!wanted(source_a.layer(), source_b.layer())) continue;
            Colliders& smaller = *smaller_of(source_a, source_b).colliders;
            if (std::ranges::count(listed, &smaller) > 0) continue;
            if (out.size() + world_.broad_phase.population(smaller) > most) return false;
            listed.push_back(&smaller);
            world_.broad_phase.fill(smaller);
            smaller.each([&](Slot slot, const Rect&) { out.push_back(slot); });
        }
    }
    return true;
}

GridSource PairSides::smaller_of(const GridSource& a, const GridSource& b) const {
    return world_.broad_phase.population(*a.colliders) <= world_.broad_phase.population(*b.colliders) ? a : b;
}

bool PairSides::list_shifted(std::uint64_t since_revision, std::size_t most, std::vector<Slot>& out) const {
    const auto have_slid = [&](LayerIndex a, LayerIndex b) {
        return world_.camera_rig.shifted_since(a, b, since_revision);
    };
    return since_revision == world_.camera_rig.revision() || list_smaller(have_slid, most, out);
}

void PairSides::list_edited(std::vector<KeyPair>& out) const {
    for (const ShapeEdit& edit : world_.collider_changes.parts()) {
        const Slot slot = slot_of(edit.key);
        if (!world_.alive(edit.key) || world_.data(slot).listed.changed) continue;
        const LayerIndex layer = world_.data(slot).layer;
        // What only touches the part may lie along a seam.
        const Rect part =
            grown(edit.part, Vec2(1e-6 + 1e-12 * (longer_side(edit.part.min) + longer_side(edit.part.max))));
        const auto list_near = [&](const Side& other_side) {
            for (const GridSource& source : other_side.sources) {
                const PairSpace space(world_, layer, source.layer());
                const Rect region = space.box_for_other(
                    mapped_bounds(part, [&](Vec2 corner) { return space.own_point(corner); }));
                world_.broad_phase.fill(*source.colliders, region);
                world_.stats.collision_checks +=
                    source.search_filled(region, [&](const auto& grid, Proxy proxy) {
                        const InstanceKey key = grid.key(proxy);
                        if (key != edit.key && source.admits(world_, key)) out.push_back({edit.key, key});
                    });
            }
        };
        if (takes_part(a_, slot)) list_near(b_);
        if (!symmetric_ && takes_part(b_, slot)) list_near(a_);
    }
    std::sort(out.begin(), out.end());
    out.erase(std::unique(out.begin(), out.end()), out.end());
}

bool PairSides::has_switched_layer(std::uint64_t since_switches) const {
    const ColliderIndex& index = world_.collider_index();
    if (index.switches() == since_switches) return false;
    for (const Side* side : {&a_, &b_}) {
        for (const GroupId group : cover(side->selector)) {
            for (const std::unique_ptr<Colliders>& grid : index.grids(group)) {
                if (index.switched_since(grid->layer, since_switches)) return true;
            }
        }
    }
    return false;
}

}  // namespace strata::detail
