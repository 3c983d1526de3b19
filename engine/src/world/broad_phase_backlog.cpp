// Filling a large group's collision cells only where they are searched.
#include "cells/grid_cast.hpp"
#include "cells/grid_search.hpp"
#include "world/group_members.hpp"
#include "world/world.hpp"

namespace strata::detail {

void BroadPhase::open(GroupId group) {
    index_.open(group);
    populate(group);
}

// The grids start again as on first use, so it visits none of a large group's still instances.
void BroadPhase::set_cells(bool enabled) {
    index_.configure({enabled, index_.definition().cell_size});
    for (const GroupId group : index_.open_groups()) populate(group);
}

std::size_t BroadPhase::most_members(const Colliders& grid) const {
    return most_members_on(world_, grid.layer, grid.group);
}

void BroadPhase::populate(GroupId group) {
    if (count_members(world_, group) <= still_.few) {
        backfill_members(group);
        return;
    }
    for (const LayerIndex layer : world_.layer_order()) start_backlog(group, layer);
    for (const Slot slot : still_.loose()) {
        if (world_.can_collide(world_.data(slot)) && world_.belongs(slot, group))
            backfill(index_.grid_for(group, world_.data(slot).layer), slot);
    }
}

void BroadPhase::start_backlog(GroupId group, LayerIndex layer) {
    if (world_.layer(layer).collides && still_.grid(layer) != nullptr &&
        most_members_on(world_, layer, group) > 0)
        index_.grid_for(group, layer).backlog = Backlog{.last_serial = still_.last_serial()};
}

// The layer's grids keep what is still, and are passed over for as long as it does not collide.
void BroadPhase::set_layer_collides(LayerIndex layer, bool collides) {
    const auto log_all = [&] {
        index_.each_grid([&](Colliders& grid) {
            if (grid.layer == layer && grid.watched) log_contents(grid);
        });
    };
    if (!collides) log_all();
    world_.layer(layer).collides = collides;
    index_.switch_layer(layer, collides);
    for (const Slot slot : still_.loose()) {
        if (world_.data(slot).layer != layer) continue;
        if (!collides) {
            unfile(slot);
        } else if (world_.can_collide(world_.data(slot))) {
            enter_open_groups(world_.data(slot));
        }
    }
    if (!collides) return;
    for (const GroupId group : index_.open_groups()) start_backlog(group, layer);
    log_all();
}

void BroadPhase::log_contents(Colliders& grid) {
    if (population(grid) > still_.few) {
        if (const std::optional<Rect> whole = extent(grid)) index_.log(grid, *whole);
        return;
    }
    fill(grid);
    grid.each([&](Slot, const Rect& box) { index_.log(grid, box); });
}

std::optional<Rect> BroadPhase::extent(Colliders& grid) {
    std::optional<Rect> whole;
    const auto take_in = [&](const Rect& box) { whole = merged(whole.value_or(box), box); };
    if (population(grid) <= still_.few + still_.loose().size() || still_.grid(grid.layer) == nullptr) {
        fill(grid);
        grid.each([&](Slot, const Rect& box) { take_in(box); });
        return whole;
    }
    take_in(still_.extent(grid.layer));
    for (const Slot slot : still_.loose()) {
        if (index_.holds(grid, slot)) take_in(world_.shape_bounds(world_.data(slot)));
    }
    return whole;
}

void BroadPhase::backfill(Colliders& grid, Slot slot) {
    if (!index_.holds(grid, slot))
        index_.backfill(grid, world_.data(slot), world_.shape_bounds(world_.data(slot)));
}

void BroadPhase::backfill_members(GroupId group) {
    Scratch<InstanceKey> members;
    list_members(world_, group, members);
    for (const InstanceKey key : members) {
        const InstanceData& member = world_.data(slot_of(key));
        if (member.key == key && world_.can_collide(member))
            backfill(index_.grid_for(group, member.layer), slot_of(key));
    }
    for (const std::unique_ptr<Colliders>& grid : index_.grids(group)) grid->backlog.reset();
}

// Only those that overlap `region`, if that is given.
void BroadPhase::backfill_bucket(Colliders& grid, std::uint32_t index, const Rect* region) {
    const StillIndex::Bucket& bucket = still_.bucket(index);
    std::vector<std::uint64_t>& done = grid.backlog->done;
    if (index < done.size() && done[index] == bucket.serial) return;
    // Many scattered searches then file little more than they find, and one that keeps coming back to a
    // bucket is soon done with it.
    constexpr unsigned visits_for_whole = 8;
    if (++grid.backlog->visits % visits_for_whole == 0) region = nullptr;

    for (const Slot slot : bucket.slots) prefetch(world_.data(slot));
    for (const Slot slot : bucket.slots) {
        if (region != nullptr && !native::boxes_overlap(still_box(slot), *region)) continue;
        if (world_.belongs(slot, grid.group)) backfill(grid, slot);
    }
    if (region != nullptr) return;
    if (index >= done.size()) done.resize(still_.bucket_extent());
    done[index] = bucket.serial;
}

void BroadPhase::fill(Colliders& grid) {
    if (!grid.backlog) return;
    if (count_members(world_, grid.group) < world_.census().count(grid.layer, every_type)) {
        backfill_members(grid.group);
    } else if (const Grid* buckets = still_.grid(grid.layer)) {
        for (Proxy proxy = 0; proxy < buckets->size(); ++proxy)
            backfill_bucket(grid, low_half(buckets->key(proxy)), nullptr);
    }
    grid.backlog.reset();
    grid.still.fit_cell_size();
}

void BroadPhase::fill_backlog(Colliders& grid, const Rect& region) {
    if (const Grid* buckets = still_.grid(grid.layer)) {
        search(*buckets, region,
               [&](Proxy proxy) { backfill_bucket(grid, low_half(buckets->key(proxy)), &region); });
    }
    count_search(grid);
}

void BroadPhase::fill_backlog(Colliders& grid, const Rect& moving, Vec2 motion, double limit) {
    if (const Grid* buckets = still_.grid(grid.layer)) {
        cast_through(*buckets, moving, motion, limit,
                     [&](Proxy proxy) { backfill_bucket(grid, low_half(buckets->key(proxy)), nullptr); });
    }
    count_search(grid);
}

// A backlog costs each search a look at the buckets. Where a tick makes very many, it pays to be rid of it.
void BroadPhase::count_search(Colliders& grid) {
    constexpr std::size_t searches_for_bucket = 16;
    if (++pace_.searches >= still_.few && pace_.searches % searches_for_bucket == 0)
        work_off_backlog(grid, 1);
}

void BroadPhase::work_off_backlog(Colliders& grid, std::size_t buckets) {
    for (; buckets > 0 && grid.backlog; --buckets) {
        Backlog& backlog = *grid.backlog;
        while (backlog.next < still_.bucket_extent() && still_.bucket(backlog.next).layer != grid.layer)
            ++backlog.next;
        if (backlog.next < still_.bucket_extent()) {
            backfill_bucket(grid, backlog.next++, nullptr);
        } else if (std::exchange(backlog.last_serial, still_.last_serial()) != still_.last_serial()) {
            backlog.next = 0;  // a split may have moved some to a bucket that it had passed
        } else {
            grid.backlog.reset();
        }
    }
}

}  // namespace strata::detail
