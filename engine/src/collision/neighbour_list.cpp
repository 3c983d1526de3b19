#include "collision/neighbour_list.hpp"

#include "base/each_passing.hpp"
#include "cells/grid_search.hpp"

namespace strata::detail {

void NeighbourList::find(World& world, const GridSlice& moving, Colliders& other, BoxPairs& out) {
    Scratch<Proxy> strays;
    if (fat_.follow(moving.boxes(), strays)) {
        std::erase_if(neighbours_,
                      [&](const Neighbour& neighbour) { return neighbour.owner >= moving.size(); });
        while (giant_count_ > 0 && giants().back().owner >= moving.size()) --giant_count_;
    }
    const auto changes = other.still.changes_since(mark_);
    std::size_t tested = 0;
    if (!changes || changes->size() > moving.size() || fat_.is_spent()) {
        tested = tested_at_start_ = start_again(world, moving, other);
        strays.clear();
    } else if (!changes->empty()) {
        tested = apply(*changes, other.still);
    }
    tested += test_kept(moving, other.still, out);
    if (!strays.empty()) {
        const std::size_t for_strays = find_strays(world, moving, strays, other, out);
        fat_.charge(for_strays, tested_at_start_);
        tested += for_strays;
    }
    // What the strays have brought into the cells overlaps no fat box, or it would have been there.
    mark_ = other.still.mark();
    world.stats.collision_checks += tested;
}

std::size_t NeighbourList::start_again(World& world, const GridSlice& moving, Colliders& other) {
    std::size_t tested = 0;
    const auto gather = [&](std::size_t most) {
        neighbours_.clear();
        find_giants(moving);
        world.broad_phase.fill(other, fat_.boxes());
        other.still.fit_cell_size();
        constexpr Proxy at_once = 64;
        for (Proxy first = 0; first < moving.size() && neighbours_.size() <= most; first += at_once) {
            tested += search_many(
                other.still, fat_.boxes().subspan(first, std::min(at_once, moving.size() - first)),
                [&](Proxy owner, Slot slot) { add(first + owner, other.still, slot); }, true);
        }
        return neighbours_.size() <= most;
    };
    fat_.fit(fat_, moving.boxes(), neighbours_.size());
    if (!gather(FatBoxes::most_kept(moving.size()))) {
        fat_.make_thin(moving.boxes());
        gather(SIZE_MAX);
    }
    return tested;
}

void NeighbourList::find_giants(const GridSlice& moving) {
    constexpr double least_side = 256;
    giant_count_ = 0;
    resize_with_room(giant_of_, moving.size());
    for (Proxy proxy = 0; proxy < moving.size(); ++proxy) {
        const Rect& fat = fat_.boxes()[proxy];
        const Vec2 size = moving.box(proxy).size();
        giant_of_[proxy] = none;
        if (!(std::min(size.x, size.y) >= least_side)) continue;
        const Rect core{fat.max - size, fat.min + size};
        if (!is_searchable(core)) continue;
        if (giant_count_ == giants_.size()) giants_.emplace_back();
        giant_of_[proxy] = static_cast<std::uint32_t>(giant_count_);
        Giant& giant = giants_[giant_count_++];
        giant.owner = proxy;
        giant.core = core;
        giant.covered.clear();
    }
}

void NeighbourList::add(Proxy owner, const StillCells& still, Slot slot) {
    const Rect box = still.box(slot);
    const std::uint32_t giant = giant_of_[owner];
    if (giant != none && still.is_shape(slot) && native::boxes_overlap(giants_[giant].core, box)) {
        giants_[giant].covered.push_back(still.key(slot));
    } else {
        neighbours_.push_back({box, still.key(slot), owner, still.is_shape(slot)});
    }
}

std::size_t NeighbourList::apply(std::span<const StillCells::Change> changes, const StillCells& still) {
    Scratch<Rect> boxes;
    for (const StillCells::Change& change : changes) boxes.push_back(change.box);
    Scratch<ProxyPair> met;
    std::size_t tested = fat_.index().search(boxes, met);
    if (met.empty()) return tested;

    changed_.clear();
    for (const ProxyPair pair : met) changed_.insert(changes[pair.a].slot);
    const auto has_changed = [this](InstanceKey key) { return changed_.contains(slot_of(key)); };
    std::erase_if(neighbours_, [&](const Neighbour& neighbour) { return has_changed(neighbour.key); });
    for (Giant& giant : giants()) {
        if (std::ranges::count(met, giant.owner, &ProxyPair::b) > 0)
            std::erase_if(giant.covered, has_changed);
    }

    Scratch<Slot> present;
    boxes.clear();
    for (const Slot slot : changed_.members()) {
        if (!still.holds(slot)) continue;
        present.push_back(slot);
        boxes.push_back(still.box(slot));
    }
    met.clear();
    tested += fat_.index().search(boxes, met);
    for (const ProxyPair pair : met) add(pair.b, still, present[pair.a]);
    return tested;
}

std::size_t NeighbourList::test_kept(const GridSlice& moving, const StillCells& still, BoxPairs& out) {
    const auto overlaps = [boxes = moving.boxes()](const Neighbour& neighbour) {
        return native::boxes_overlap(neighbour.box, boxes[neighbour.owner]);
    };
    each_passing(std::span(neighbours_), overlaps, [&](const Neighbour& met) {
        out.add({moving.key(met.owner), met.key}, met.is_shape && moving.is_shape(met.owner));
    });

    std::size_t tested = neighbours_.size() + giant_count_;
    for (const Giant& giant : giants()) {
        const Rect& box = moving.box(giant.owner);
        const InstanceKey own = moving.key(giant.owner);
        const bool covers = native::box_holds(box, giant.core);
        if (covers && moving.is_shape(giant.owner)) {
            const std::size_t first = out.keys.size();
            resize_with_room(out.keys, first + giant.covered.size());
            KeyPair* next = out.keys.data() + first;
            for (const InstanceKey key : giant.covered) *next++ = {own, key};
            continue;
        }
        for (const InstanceKey key : giant.covered) {
            if (covers || native::boxes_overlap(box, still.box(slot_of(key))))
                out.add({own, key}, moving.is_shape(giant.owner));
        }
        if (covers) continue;
        fat_.charge(giant.covered.size(), tested_at_start_);
        tested += giant.covered.size();
    }
    return tested;
}

std::size_t NeighbourList::find_strays(World& world, const GridSlice& moving, std::span<const Proxy> strays,
                                       Colliders& other, BoxPairs& out) const {
    Scratch<Rect> boxes;
    for (const Proxy proxy : strays) boxes.push_back(moving.box(proxy));
    world.broad_phase.fill(other, boxes);
    other.still.fit_cell_size();
    return search_many(other.still, boxes, [&](std::uint32_t stray, Slot slot) {
        const Proxy own = strays[stray];
        if (!fat_.overlaps(own, other.still.box(slot)))
            out.add({moving.key(own), other.still.key(slot)},
                    moving.is_shape(own) && other.still.is_shape(slot));
    });
}

}  // namespace strata::detail
