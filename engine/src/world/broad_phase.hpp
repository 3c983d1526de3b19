#pragma once

#include "cells/packed_grid.hpp"
#include "world/collider_index.hpp"
#include "world/still_index.hpp"

namespace strata::detail {

// Decides which instances are in a layout's collision cells, and in which part of them.
//
// A loose instance is among the moving boxes of all its open groups. A still one may be missing from those
// that have a backlog, until a search comes near it or it is about to change. Each call but `loosen` and
// `withdraw` needs the world refreshed.
class BroadPhase {
public:
    BroadPhase(World& world, InstanceTable& instances, const CollisionCellsDef& def)
        : world_(world), instances_(instances), index_(world, def), still_(instances) {}

    ColliderIndex& index() { return index_; }
    const ColliderIndex& index() const { return index_; }
    StillIndex& still_index() { return still_; }
    // For any one search to build and use. It keeps its memory for the next.
    PackedGrid& spare_grid() { return spare_grid_; }

    // Following the instances (broad_phase.cpp)
    // For one that is new, or has been withdrawn.
    void file(InstanceData& data);
    // Comes before any change to how a still instance collides.
    void loosen(Slot slot) { release(slot, true); }
    // Takes any instance out of the cells. It is filed again once it has been listed as changed.
    void withdraw(Slot slot);
    void count_changes(std::size_t newcomers, std::size_t others) {
        pace_.newcomers += newcomers;
        pace_.changes += others;
    }
    void end_tick();

    // Opening and filling the cells (broad_phase_backlog.cpp)
    void open(GroupId group);
    void set_cells(bool enabled);
    void set_layer_collides(LayerIndex layer, bool collides);
    // One of these comes before each search of a grid: of all of it, of regions, or along a cast.
    void fill(Colliders& grid);
    void fill(Colliders& grid, const Rect& region) {
        if (grid.backlog) fill_backlog(grid, region);
    }
    void fill(Colliders& grid, std::span<const Rect> regions) {
        for (std::size_t at = 0; at < regions.size() && grid.backlog; ++at) fill_backlog(grid, regions[at]);
    }
    void fill(Colliders& grid, const Rect& moving, Vec2 motion, double limit) {
        if (grid.backlog) fill_backlog(grid, moving, motion, limit);
    }
    // Goes on filling it, by so many buckets.
    void work_off_backlog(Colliders& grid, std::size_t buckets);
    // At least as many as a grid has once it is full, and a box around them all.
    std::size_t population(const Colliders& grid) const {
        if (grid.switched_off) return 0;
        return grid.backlog ? most_members(grid) : grid.size();
    }
    std::optional<Rect> extent(Colliders& grid);

private:
    // What paces the work on the still index. The counts are of this tick, unless they say otherwise.
    struct Pace {
        std::size_t newcomers = 0, earlier_newcomers = 0, changes = 0, searches = 0;
        std::size_t hand = 0;  // in the list of loose ones
        std::size_t ticks = 0;
    };

    template <class Fn> void each_open_group(const InstanceData& data, const Fn& fn) const;
    void enter_open_groups(const InstanceData& data);
    Rect still_box(Slot slot) const;
    void index_still();
    void release(Slot slot, bool stays);
    void unfile(Slot slot);

    std::size_t most_members(const Colliders& grid) const;
    void populate(GroupId group);
    void start_backlog(GroupId group, LayerIndex layer);
    void log_contents(Colliders& grid);
    void backfill(Colliders& grid, Slot slot);
    void backfill_members(GroupId group);
    void backfill_bucket(Colliders& grid, std::uint32_t index, const Rect* region);
    void fill_backlog(Colliders& grid, const Rect& region);
    void fill_backlog(Colliders& grid, const Rect& moving, Vec2 motion, double limit);
    void count_search(Colliders& grid);

    World& world_;
    InstanceTable& instances_;
    ColliderIndex index_;
    StillIndex still_;
    PackedGrid spare_grid_;
    Pace pace_;
};

}  // namespace strata::detail
