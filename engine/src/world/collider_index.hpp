#pragma once

#include "base/paged_array.hpp"
#include "cells/collision_cells.hpp"
#include "cells/neighbour_list.hpp"
#include "world/dirty_regions.hpp"
#include "world/instance_table.hpp"

#include <bit>
#include <map>
#include <memory>

namespace strata::detail {

// How far a grid has got with the buckets of the StillIndex.
struct Backlog {
    std::vector<std::uint64_t> done{};  // by bucket: its serial number, once the grid has all its members
    unsigned visits = 0;
    std::uint32_t next = 0;         // for going through them all
    std::uint64_t last_serial = 0;  // when that began
};

// The colliding instances of one group on one layer, in that layer's coordinates.
struct Colliders {
    GroupId group = none;
    LayerIndex layer = none;
    CollisionCells cells;
    bool watched = false;  // its group has a DirtyRegions
    double reach = 0;      // no instance's position has been farther than this outside its box
    // What its instances have near them in the other grids that they have searched.
    std::map<const Colliders*, NeighbourList> neighbours{};
    std::optional<Backlog> backlog{};  // while still members may be missing: see World::fill
    bool switched_off = false;         // its layer does not collide
};

// A layout's collision cells: a grid for each queried group on each layer. So a query never meets
// instances outside its filter, and a group that nobody asks about costs nothing.
class ColliderIndex {
public:
    explicit ColliderIndex(const CollisionCellsDef& def) : def_(def) {}

    const CollisionCellsDef& def() const { return def_; }
    void configure(const CollisionCellsDef& def);

    bool is_open(GroupId group) const {
        return index_of(group) < groups_.size() && groups_[index_of(group)].open;
    }
    void open(GroupId group);
    std::span<const GroupId> open_groups() const { return open_groups_; }
    std::span<const GroupId> open_component_groups() const { return open_component_groups_; }
    std::span<const std::unique_ptr<Colliders>> grids(GroupId group) const {
        return groups_[index_of(group)].grids;
    }
    // Made on first use, for a layer that collides.
    Colliders& grid_for(GroupId group, LayerIndex layer);
    void switch_layer(LayerIndex layer, bool collides);
    // A clock that ticks with each such call, and whether a layer has had one since.
    std::uint64_t switches() const { return switches_; }
    bool switched_since(LayerIndex layer, std::uint64_t switches) const {
        return layer < switched_at_.size() && switched_at_[layer] > switches;
    }
    // From now on an open group's changes go to the log, for as long as that lives.
    void watch(GroupId group, std::weak_ptr<DirtyRegions> log);
    void log(Colliders& grid, const Rect& region);

    template <class Fn> void each_grid(const Fn& fn) const {
        for (const Group& group : groups_) {
            for (const std::unique_ptr<Colliders>& grid : group.grids) fn(*grid);
        }
    }

    bool contains(Slot slot) const { return links_.has_page(slot) && links_[slot].grid != nullptr; }
    bool holds(const Colliders& grid, Slot slot) const;
    void prefetch_entry(Slot slot) const {
        if (contains(slot)) links_[slot].grid->cells.grid().prefetch_entry(links_[slot].proxy);
    }
    void insert(const InstanceData& data, GroupId group, const Rect& box);
    // For one that is not new, so no log hears of it.
    void backfill(Colliders& grid, const InstanceData& data, const Rect& box);
    // From every grid that holds it, if any.
    void remove(Slot slot);
    // While this stays the same, whatever collided still does.
    std::uint64_t removals() const { return removals_; }

    // In every grid that holds it. Returns in how many it changed cells. `part` is all that has changed, if
    // that is less than the whole.
    unsigned move(const InstanceData& data, const Rect& box, const Rect* part = nullptr) {
        unsigned changes = 0;
        for (Link* link = &links_[slot_of(data.key)]; link != nullptr; link = next(*link)) {
            if (link->grid->watched) log_move(*link, box, part);
            changes += link->grid->cells.move(link->proxy, box, data.plain_box);
            note_reach(*link->grid, box, data.position);
        }
        return changes;
    }

private:
    struct Group {
        bool open = false;
        std::vector<std::unique_ptr<Colliders>> grids;
        std::vector<std::weak_ptr<DirtyRegions>> logs;
    };
    // One of the grids that hold an instance. Most are in one, so the first link is stored by slot.
    struct Link {
        Colliders* grid = nullptr;
        Proxy proxy = none;
        std::uint32_t next = none;
    };

    // The two kinds of group take turns in one array.
    static std::size_t index_of(GroupId group) { return std::rotl(group, 1); }
    static void note_reach(Colliders& grid, const Rect& box, const Vec2& position) {
        const Vec2 outside(upper(Double2(box.min) - Double2(position), Double2(position) - Double2(box.max)));
        if (std::max(outside.x, outside.y) > grid.reach) grid.reach = std::max(outside.x, outside.y);
    }
    Link* next(const Link& link) { return link.next == none ? nullptr : &more_links_[link.next]; }
    void log_move(const Link& link, const Rect& box, const Rect* part);

    CollisionCellsDef def_;
    std::vector<Group> groups_;
    std::vector<GroupId> open_groups_;
    std::vector<GroupId> open_component_groups_;
    PagedArray<Link> links_;  // by slot
    Pool<Link> more_links_;
    std::uint64_t removals_ = 0;
    std::uint64_t switches_ = 0;
    std::vector<std::uint64_t> switched_at_;  // by layer
};

}  // namespace strata::detail
