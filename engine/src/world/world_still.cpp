// Filling a large group's collision cells only where they are searched.
//
// A loose instance is in the cells of all its open groups. A still one may be missing from those that have a
// backlog, until a search comes near it or it is about to change.
#include "cells/grid_cast.hpp"
#include "cells/grid_search.hpp"
#include "world/world.hpp"

namespace strata::detail {

// With its position, by which `nearest` looks for it.
Rect World::still_box(Slot slot) const {
    return merged(shape_bounds(data(slot)), {data(slot).position, data(slot).position});
}

// A clock hand goes round the loose ones, and takes those that have not changed since it last came by. The
// work is paid for by new instances, or spread over the ticks after many have stopped.
void World::index_still() {
    const std::size_t tolerated = still_.few + std::exchange(pace_.changes, 0);
    const std::size_t newcomers = pace_.newcomers + std::exchange(pace_.earlier_newcomers, pace_.newcomers);
    pace_.newcomers = pace_.searches = 0;
    const std::size_t count = still_.loose().size();
    const auto box_of = [this](Slot slot) { return still_box(slot); };
    std::size_t steps =
        count <= tolerated ? 0 : std::min(count, std::max((count - tolerated) / 8 + 16, 4 * newcomers));
    const std::size_t checks = 4 + steps / 8;
    if (steps == count) pace_.hand = 0;
    for (; steps > 0; --steps) {
        // Backwards, since the last takes the place of one that leaves.
        if (pace_.hand == 0) pace_.hand = still_.loose().size();
        const Slot slot = still_.loose()[--pace_.hand];
        InstanceData& data = instances_.data(slot);
        if (data.dying || !data.collides) {
            still_.forget(pace_.hand);
        } else if (data.restless || motions_.changed_since(slot, data, motions_.in_this_tick({}))) {
            data.restless = false;
        } else {
            still_.make_still(pace_.hand, data.layer, data.compound, box_of);
            data.still = true;
        }
    }
    still_.check_buckets(checks, box_of);
}

void World::loosen(Slot slot) {
    InstanceData& data = instances_.data(slot);
    if (!layer(data.layer).collides) {
        unfile(slot);
    } else {
        each_open_group(slot, [&](GroupId group) {
            Colliders& grid = colliders_.grid_for(group, data.layer);
            if (!grid.backlog || colliders_.holds(grid, slot)) return;
            // A compound shape tells of a change only afterwards, but its bucket still has the old box.
            colliders_.backfill(grid, data,
                                data.compound ? still_.box_of_bucket_with(slot) : shape_bounds(data));
        });
    }
    data.still = false;
    still_.make_loose(slot);
}

void World::open_colliders(GroupId group) {
    colliders_.open(group);
    if (count_members(group) <= still_.few) {
        backfill_members(group);
        return;
    }
    for (const LayerIndex index : layer_order_) start_backlog(group, index);
    for (const Slot slot : still_.loose()) {
        if (can_collide(data(slot)) && belongs(slot, group))
            backfill(colliders_.grid_for(group, data(slot).layer), slot);
    }
}

void World::start_backlog(GroupId group, LayerIndex index) {
    if (layer(index).collides && still_.grid(index) != nullptr && most_members_on(index, group) > 0)
        colliders_.grid_for(group, index).backlog = Backlog{.last_serial = still_.last_serial()};
}

// The layer's grids keep what is still, and are passed over for as long as it does not collide.
void World::set_layer_collides(LayerIndex index, bool collides) {
    if (layer(index).collides == collides) return;
    refresh();
    wake_layer(index);
    const auto log_all = [&] {
        colliders_.each_grid([&](Colliders& grid) {
            if (grid.layer == index && grid.watched) log_contents(grid);
        });
    };
    if (!collides) log_all();
    layer(index).collides = collides;
    colliders_.switch_layer(index, collides);
    for (const Slot slot : still_.loose()) {
        if (data(slot).layer != index) continue;
        if (!collides) {
            unfile(slot);
        } else if (can_collide(data(slot))) {
            each_open_group(slot, [&](GroupId group) { backfill(colliders_.grid_for(group, index), slot); });
        }
    }
    if (!collides) return;
    for (const GroupId group : colliders_.open_groups()) start_backlog(group, index);
    log_all();
}

void World::log_contents(Colliders& grid) {
    if (population(grid) > still_.few) {
        if (const std::optional<Rect> whole = extent(grid)) colliders_.log(grid, *whole);
        return;
    }
    fill(grid);
    for (const Rect& box : grid.cells.grid().boxes()) colliders_.log(grid, box);
}

std::optional<Rect> World::extent(Colliders& grid) {
    std::optional<Rect> whole;
    const auto take_in = [&](const Rect& box) { whole = merged(whole.value_or(box), box); };
    if (population(grid) <= still_.few + still_.loose().size() || still_.grid(grid.layer) == nullptr) {
        fill(grid);
        for (const Rect& box : grid.cells.grid().boxes()) take_in(box);
        return whole;
    }
    take_in(still_.extent(grid.layer));
    for (const Slot slot : still_.loose()) {
        if (colliders_.holds(grid, slot)) take_in(shape_bounds(data(slot)));
    }
    return whole;
}

void World::unfile(Slot slot) {
    colliders_.remove(slot);
    instances_.data(slot).unfiled = true;
}

void World::backfill(Colliders& grid, Slot slot) {
    if (!colliders_.holds(grid, slot)) colliders_.backfill(grid, data(slot), shape_bounds(data(slot)));
}

void World::backfill_members(GroupId group) {
    Scratch<InstanceKey> members;
    list_members(group, members);
    for (const InstanceKey key : members) {
        const InstanceData& member = data(slot_of(key));
        if (member.key == key && can_collide(member))
            backfill(colliders_.grid_for(group, member.layer), slot_of(key));
    }
    for (const std::unique_ptr<Colliders>& grid : colliders_.grids(group)) grid->backlog.reset();
}

// Only those that overlap `region`, if that is given.
void World::backfill_bucket(Colliders& grid, std::uint32_t index, const Rect* region) {
    const StillIndex::Bucket& bucket = still_.bucket(index);
    std::vector<std::uint64_t>& done = grid.backlog->done;
    if (index < done.size() && done[index] == bucket.serial) return;
    // Many scattered searches then file little more than they find, and one that keeps coming back to a
    // bucket is soon done with it.
    constexpr unsigned visits_for_whole = 8;
    if (++grid.backlog->visits % visits_for_whole == 0) region = nullptr;

    for (const Slot slot : bucket.slots) prefetch(data(slot));
    for (const Slot slot : bucket.slots) {
        if (region != nullptr && !native::boxes_overlap(still_box(slot), *region)) continue;
        if (belongs(slot, grid.group)) backfill(grid, slot);
    }
    if (region != nullptr) return;
    if (index >= done.size()) done.resize(still_.bucket_extent());
    done[index] = bucket.serial;
}

void World::fill(Colliders& grid) {
    if (!grid.backlog) return;
    if (count_members(grid.group) < census_.count(grid.layer, every_type)) {
        backfill_members(grid.group);
    } else if (const Grid* buckets = still_.grid(grid.layer)) {
        for (Proxy proxy = 0; proxy < buckets->size(); ++proxy)
            backfill_bucket(grid, low_half(buckets->key(proxy)), nullptr);
    }
    grid.backlog.reset();
    grid.cells.fit_cell_size();
}

void World::fill_backlog(Colliders& grid, const Rect& region) {
    if (const Grid* buckets = still_.grid(grid.layer)) {
        search(*buckets, region,
               [&](Proxy proxy) { backfill_bucket(grid, low_half(buckets->key(proxy)), &region); });
    }
    work_off_backlog(grid);
}

void World::fill_backlog(Colliders& grid, const Rect& moving, Vec2 motion, double limit) {
    if (const Grid* buckets = still_.grid(grid.layer)) {
        cast_through(*buckets, moving, motion, limit,
                     [&](Proxy proxy) { backfill_bucket(grid, low_half(buckets->key(proxy)), nullptr); });
    }
    work_off_backlog(grid);
}

// A backlog costs each search a look at the buckets. Where a tick makes very many, it pays to be rid of it.
void World::work_off_backlog(Colliders& grid) {
    constexpr std::size_t searches_for_bucket = 16;
    if (++pace_.searches < still_.few || pace_.searches % searches_for_bucket != 0) return;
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

}  // namespace strata::detail
