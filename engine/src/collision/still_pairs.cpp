#include "collision/still_pairs.hpp"

#include "cells/grid_search.hpp"
#include "cells/packed_grid.hpp"

namespace strata::detail {
namespace {

// Calls fn(one of the slots, a still one of `other`) where their boxes overlap.
template <class Fn>
void search_still(World& world, std::span<const Slot> slots, Colliders& other, const Fn& fn) {
    constexpr std::size_t at_once = 256;
    Scratch<Rect> boxes;
    for (; !slots.empty(); slots = slots.subspan(boxes.size())) {
        boxes.clear();
        for (const Slot slot : slots.first(std::min(at_once, slots.size())))
            boxes.push_back(other.still.box(slot));
        world.broad_phase.fill(other, boxes);
        other.still.fit_cell_size();
        world.stats.collision_checks +=
            search_many(other.still, boxes, [&](std::uint32_t at, Slot found) { fn(slots[at], found); });
    }
}

std::vector<Slot> slots_of(const StillCells& still) {
    std::vector<Slot> slots;
    slots.reserve(still.size());
    still.each([&](Slot slot) { slots.push_back(slot); });
    return slots;
}

}  // namespace

void StillPairs::find(World& world, Colliders& own, Colliders& other, bool by_id, BoxPairs& out) {
    const auto own_changes = own.still.changes_since(own_mark_);
    const auto other_changes = other.still.changes_since(other_mark_);
    if (own_changes && other_changes && other_changes->size() <= own.still.size()) {
        changed_.clear();
        for (const StillCells::Change& change : *own_changes) changed_.insert(change.slot);
        for (const StillCells::Change& change : *other_changes) changed_.insert(change.slot);
        if (!changed_.empty()) follow_changes(world, own, other);
    } else {
        plain_.clear();
        unsure_.clear();
        if (&own == &other) {
            find_within(world, own.still);
        } else {
            search_still(world, slots_of(own.still), other,
                         [&](Slot a, Slot b) { add(own.still, a, b, false); });
        }
    }
    own_mark_ = own.still.mark();
    other_mark_ = other.still.mark();

    if (by_id) {
        sort_by_id(plain_);
        sort_by_id(unsure_);
    }
    make_room(out.keys, out.keys.size() + plain_.size());
    out.keys.insert(out.keys.end(), plain_.begin(), plain_.end());
    for (const KeyPair pair : unsure_) out.add(pair, false);
}

// All of this is too large and too seldom needed to keep.
void StillPairs::find_within(World& world, const StillCells& still) {
    const std::vector<Slot> slots = slots_of(still);
    std::vector<Rect> boxes(slots.size());
    std::ranges::transform(slots, boxes.begin(), [&](Slot slot) { return still.box(slot); });
    PackedGrid packed;
    packed.build(boxes);
    std::vector<ProxyPair> found;
    world.stats.collision_checks += packed.find_pairs(found);
    for (const ProxyPair pair : found) add(still, slots[pair.a], slots[pair.b], true);
}

void StillPairs::follow_changes(World& world, Colliders& own, Colliders& other) {
    const auto has_changed = [this](KeyPair pair) {
        return changed_.contains(slot_of(pair.a)) || changed_.contains(slot_of(pair.b));
    };
    std::erase_if(plain_, has_changed);
    std::erase_if(unsure_, has_changed);

    const bool within = &own == &other;
    Scratch<Slot> in_own, in_other;
    for (const Slot slot : changed_.members()) {
        if (own.still.holds(slot)) in_own.push_back(slot);
        if (!within && other.still.holds(slot)) in_other.push_back(slot);
    }
    search_still(world, in_own, other, [&](Slot a, Slot b) {
        if (!within || !changed_.contains(b) || a < b) add(own.still, a, b, within);
    });
    search_still(world, in_other, own, [&](Slot b, Slot a) {
        if (!changed_.contains(a)) add(own.still, a, b, false);
    });
}

void StillPairs::add(const StillCells& any, Slot a, Slot b, bool within) {
    const KeyPair pair{any.key(a), any.key(b)};
    (any.is_shape(a) && any.is_shape(b) ? plain_ : unsure_)
        .push_back(within ? in_id_order(pair.a, pair.b) : pair);
}

}  // namespace strata::detail
