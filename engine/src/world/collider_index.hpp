#pragma once

#include "cells/collision_cells.hpp"

#include <memory>

namespace strata::detail {

// The colliding instances of one group on one layer, in that layer's coordinates.
struct Colliders {
    LayerIndex layer = none;
    CollisionCells cells;
    double reach = 0;  // no instance's position has been farther than this outside its box
};

// A layout's collision cells: a grid for each queried type or family on each layer. So a query never meets
// instances outside its filter, and a group that nobody asks about costs nothing.
class ColliderIndex {
public:
    explicit ColliderIndex(const CollisionCellsDef& def) : def_(def) {}

    const CollisionCellsDef& def() const { return def_; }
    void configure(const CollisionCellsDef& def);

    bool is_open(GroupId group) const { return group < groups_.size() && groups_[group].open; }
    void open(GroupId group);
    std::span<const std::unique_ptr<Colliders>> grids(GroupId group) const { return groups_[group].grids; }

    template <class Fn> void each_grid(const Fn& fn) const {
        for (const Group& group : groups_) {
            for (const std::unique_ptr<Colliders>& grid : group.grids) fn(*grid);
        }
    }

    bool contains(Slot slot) const { return slot < links_.size() && links_[slot].grid != nullptr; }
    void insert(Slot slot, GroupId group, LayerIndex layer, const Rect& box, Vec2 position);
    // From every grid that holds it, if any.
    void remove(Slot slot);

    // In every grid that holds it. Returns in how many it changed cells.
    unsigned move(Slot slot, const Rect& box, Vec2 position) {
        unsigned changes = 0;
        for (Link* link = &links_[slot]; link != nullptr; link = next(*link)) {
            changes += link->grid->cells.move(link->proxy, box);
            note_reach(*link->grid, box, position);
        }
        return changes;
    }

private:
    struct Group {
        bool open = false;
        std::vector<std::unique_ptr<Colliders>> grids;
    };
    // One of the grids that hold an instance. Most are in one, so the first link is stored by slot.
    struct Link {
        Colliders* grid = nullptr;
        Proxy proxy = none;
        std::uint32_t next = none;
    };

    static void note_reach(Colliders& grid, const Rect& box, Vec2 position) {
        if (native::boxes_overlap(box, {position, position})) return;
        const Vec2 before = box.min - position;
        const Vec2 after = position - box.max;
        grid.reach = std::max({grid.reach, before.x, before.y, after.x, after.y});
    }
    Link* next(const Link& link) { return link.next == none ? nullptr : &more_links_[link.next]; }
    Colliders& grid_for(GroupId group, LayerIndex layer);

    CollisionCellsDef def_;
    std::vector<Group> groups_;
    std::vector<Link> links_;
    Pool<Link> more_links_;
};

}  // namespace strata::detail
