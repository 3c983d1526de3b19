#include "world/sleep_cells.hpp"

#include "base/scratch.hpp"
#include "cells/grid_search.hpp"
#include "world/camera_rig.hpp"

namespace strata::detail {
namespace {

constexpr double sleep_cell_side = 256;

// A little more than asked, since touching is no overlap to the cells.
Rect within_distance(const Rect& box, double distance) {
    constexpr double farthest = 1e100;
    return grown(box, Vec2(std::min(distance, farthest) * (1 + 1e-9) + 1));
}

bool are_within(const Rect& a, const Rect& b, double distance) {
    const Vec2 gap = upper(upper(a.min - b.max, b.min - a.max), {0, 0});
    return dot(gap, gap) <= distance * distance;
}

// Layers meet under the main camera, as they do for collision.
Reach seen_from(const CameraRig& cameras, LayerIndex layer, const Reach& reach) {
    if (cameras.aligned(layer, reach.layer)) return reach;
    const Similarity& from = cameras.to_world(reach.layer);
    const Similarity& to = cameras.to_world(layer);
    return {layer, mapped_bounds(reach.box, [&](Vec2 corner) { return to.point_back(from.point(corner)); }),
            reach.distance * from.scale / to.scale};
}

}  // namespace

Surroundings::Surroundings() : keeper_cells_(Vec2(sleep_cell_side)) {}

// By each camera's view size and not by the layout's Views, which are no part of the simulation.
void Surroundings::update(const CameraRig& cameras, LayerIndex layer, std::span<const Reach> keepers) {
    views_.clear();
    for (CameraIndex camera = 0; camera < cameras.camera_count(); ++camera) {
        if (!cameras.settings(camera).keeps_awake) continue;
        const Rect view{{}, cameras.settings(camera).view_size};
        views_.push_back(cameras.projection(layer, camera, view).from_screen(view));
    }

    keepers_.clear();
    while (keeper_cells_.size() > keepers.size()) keeper_cells_.remove(keeper_cells_.size() - 1);
    for (Proxy proxy = 0; proxy < keepers.size(); ++proxy) {
        const Reach& keeper = keepers_.emplace_back(seen_from(cameras, layer, keepers[proxy]));
        const Rect region = within_distance(keeper.box, keeper.distance);
        if (proxy < keeper_cells_.size()) {
            keeper_cells_.move(proxy, region);
        } else {
            keeper_cells_.insert(proxy, region);
        }
    }
}

bool Surroundings::is_near(const Rect& box, double distance, double margin) const {
    for (const Rect& view : views_) {
        if (are_within(box, view, distance + margin)) return true;
    }
    const auto keeps = [&](const Reach& keeper) {
        return are_within(box, keeper.box, std::max(distance, keeper.distance) + margin);
    };
    constexpr std::size_t too_few_for_cells = 16;
    if (keepers_.size() <= too_few_for_cells) return std::ranges::any_of(keepers_, keeps);
    bool found = false;
    search(keeper_cells_, within_distance(box, distance + margin),
           [&](Proxy proxy) { found = found || keeps(keepers_[proxy]); });
    return found;
}

void SleeperCells::set(InstanceKey key, const Reach& reach) {
    const Slot slot = slot_of(key);
    if (slot >= entries_.size()) resize_with_room(entries_, std::size_t{slot} + 1);
    while (reach.layer >= grids_.size()) grids_.emplace_back(Vec2(sleep_cell_side));
    Grid& grid = grids_[reach.layer];
    const Rect region = within_distance(reach.box, reach.distance);
    if (const Entry old = entries_[slot]; old.layer == reach.layer && grid.key(old.proxy) == key) {
        if (grid.box(old.proxy) != region) grid.move(old.proxy, region);
        return;
    }
    remove(slot);
    entries_[slot] = {reach.layer, grid.insert(key, region)};
}

void SleeperCells::remove(Slot slot) {
    if (slot >= entries_.size() || entries_[slot].layer == none) return;
    const Entry gone = entries_[slot];
    Grid& grid = grids_[gone.layer];
    entries_[grid.slot(grid.size() - 1)].proxy = gone.proxy;
    entries_[slot] = {};
    grid.remove(gone.proxy);
}

void SleeperCells::find_candidates(LayerIndex layer, const Surroundings& around,
                                   std::vector<InstanceKey>& out) const {
    const Grid& grid = grids_[layer];
    for (const std::span<const Rect> regions : {around.views(), around.kept_regions()}) {
        for (const Rect& region : regions)
            search(grid, region, [&](Proxy proxy) { out.push_back(grid.key(proxy)); });
    }
}

}  // namespace strata::detail
