#pragma once

#include "base/paged_array.hpp"
#include "cells/collision_cells.hpp"
#include "world/dirty_regions.hpp"
#include "world/still_cells.hpp"

#include <bit>
#include <memory>

namespace strata::detail {

// How far a grid has got with the buckets of the StillIndex.
struct Backlog {
    std::vector<std::uint64_t> done{};  // by bucket: its serial number, once the grid has all its members
    unsigned visits = 0;
    std::uint32_t next = 0;         // for going through them all
    std::uint64_t last_serial = 0;  // when that began
};

struct PairMemory;

// The colliding instances of one group on one layer, in that layer's coordinates. Each is in one of two
// parts.
struct Colliders {
    GroupId group = none;
    LayerIndex layer = none;
    bool watched = false;       // its group has a DirtyRegions
    bool switched_off = false;  // its layer does not collide
    double reach = 0;           // no instance's position has been farther than this outside its box
    CollisionCells moving;      // the loose ones, and the compound shapes; all, if there are to be no cells
    StillCells still;
    std::optional<Backlog> backlog{};  // while still members may be missing: see BroadPhase
    // What searches for pairs have left for the next. It goes once they have stopped coming.
    struct Pairs {
        std::shared_ptr<PairMemory> memory{};
        std::size_t cell_count = 0;
        bool used = false;
    } pairs{};

    std::size_t size() const { return moving.grid().size() + still.size(); }
    std::size_t cell_count() const {
        return still.cell_count() +
               (moving.grid().has_cells() ? moving.grid().cell_count() : pairs.cell_count);
    }
    // Calls fn(slot, box) for each.
    template <class Fn> void each(const Fn& fn) const {
        const Grid& grid = moving.grid();
        for (Proxy proxy = 0; proxy < grid.size(); ++proxy) fn(grid.slot(proxy), grid.box(proxy));
        still.each([&](Slot slot) { fn(slot, still.box(slot)); });
    }
    // After many have become still.
    void tidy() {
        moving.shrink();
        still.fit_cell_size();
    }
};

// A layout's collision cells: a grid for each queried group on each layer. So a query never meets
// instances outside its filter, and a group that nobody asks about costs nothing.
class ColliderIndex {
public:
    ColliderIndex(const World& world, const CollisionCellsDef& def) : world_(world), def_(def) {}

    const CollisionCellsDef& definition() const { return def_; }
    // Leaves every grid empty, unheard by the logs.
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
    // Null if it has not been made.
    Colliders* find_grid(GroupId group, LayerIndex layer) const;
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

    template <class Fn> void each_log(const Fn& fn) const {
        for (const Group& group : groups_) {
            for (const std::weak_ptr<DirtyRegions>& log : group.logs) {
                if (!log.expired()) fn(*log.lock());
            }
        }
    }

    // One of the grids that have an instance as a moving box. Most are in one, so the first link is stored by
    // slot.
    struct Link {
        Colliders* grid;
        Proxy proxy;
        std::uint32_t next;
    };
    // Null unless it is among the moving boxes of some grid.
    const Link* first_link(Slot slot) const {
        return links_.has_page(slot) && links_[slot].grid != nullptr ? &links_[slot] : nullptr;
    }
    bool is_linked(Slot slot) const { return first_link(slot) != nullptr; }
    bool holds(const Colliders& grid, Slot slot) const;
    void prefetch_link(Slot slot) const {
        if (links_.has_page(slot)) prefetch(links_[slot]);
    }
    void insert(const InstanceData& data, GroupId group, const Rect& box);
    // For one that is not new, so no log hears of it.
    void backfill(Colliders& grid, const InstanceData& data, const Rect& box);
    // Hands one that has become still over to the still part of its grids.
    void set_apart(const InstanceData& data);
    // From the moving boxes of every grid, if any.
    void remove(Slot slot);
    // While this stays the same, whatever collided still does.
    const std::uint64_t& removals() const { return removals_; }

    // Changes to the boxes of linked instances. They are made many at a time, so that a run of them
    // looks at its grid only once.
    struct Moves {
        static constexpr std::size_t capacity = 64;
        std::array<BoxMove, capacity> boxes;
        std::array<Link, capacity> links;

        // Field by field: a temporary would be written in small pieces and read in large ones, which stalls.
        void set(std::size_t at, const Link& link, const Rect& box, bool is_shape) {
            boxes[at].box = box;
            boxes[at].proxy = link.proxy;
            boxes[at].is_shape = is_shape;
            links[at] = link;
        }
    };
    // Any move of a linked instance. `Moves::set` will do for a box that holds its instance's position.
    void plan_move(Moves& moves, std::size_t at, const InstanceData& data, const Rect& box);
    // Makes the first so many, in every grid. Returns how often one changed cells. `part` is all that has
    // changed, if that is less than the whole.
    std::size_t move(Moves& moves, std::size_t count, const Rect* part = nullptr);

private:
    static constexpr std::uint32_t links_in_page = 128;

    struct Group {
        bool open = false;
        std::vector<std::unique_ptr<Colliders>> grids;
        std::vector<std::weak_ptr<DirtyRegions>> logs;
    };

    // The two kinds of group take turns in one array.
    static std::size_t index_of(GroupId group) { return std::rotl(group, 1); }
    static void note_reach(Colliders& grid, const Rect& box, Vec2 position);
    Link* next(const Link& link) { return link.next == none ? nullptr : &more_links_[link.next]; }
    bool goes_apart(const InstanceData& data) const { return data.still && !data.compound && def_.enabled; }
    void unlink(Slot slot);

    const World& world_;
    CollisionCellsDef def_;
    std::vector<Group> groups_;
    std::vector<GroupId> open_groups_;
    std::vector<GroupId> open_component_groups_;
    PagedArray<Link, links_in_page> links_;  // by slot
    std::vector<std::uint8_t> linked_in_page_;
    Pool<Link> more_links_;
    StillCells::Tags still_tags_;
    std::uint64_t removals_ = 0;
    std::uint64_t switches_ = 0;
    std::vector<std::uint64_t> switched_at_;  // by layer
};

}  // namespace strata::detail
