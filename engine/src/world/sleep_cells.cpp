#include "world/sleep_cells.hpp"

#include "base/digest.hpp"
#include "base/scratch.hpp"
#include "cells/grid_search.hpp"
#include "world/camera_rig.hpp"

#include <bit>

namespace strata::detail {
namespace {

constexpr double sleep_cell_side = 256;
constexpr double heap_side = 2048;
constexpr std::size_t largest_heap = 512;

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
        if (cameras.settings(camera).keeps_awake) views_.push_back(cameras.view_bounds(layer, camera));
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

SleeperCells::LayerCells::LayerCells() : sleepers(Vec2(sleep_cell_side)), heap_regions(Vec2(2 * heap_side)) {}

SleeperCells::Entry& SleeperCells::entry_for(InstanceKey key, LayerIndex layer) {
    if (slot_of(key) >= entries_.size()) resize_with_room(entries_, std::size_t{slot_of(key)} + 1);
    if (layer >= layers_.size()) layers_.resize(std::size_t{layer} + 1);
    return entries_[slot_of(key)];
}

void SleeperCells::set(InstanceKey key, const Reach& reach) {
    Entry& entry = entry_for(key, reach.layer);
    Grid& grid = layers_[reach.layer].sleepers;
    const Rect region = within_distance(reach.box, reach.distance);
    if (entry.layer != reach.layer || grid.key(entry.proxy) != key) {
        remove(slot_of(key));
        entry = {reach.layer, grid.insert(key, region)};
    } else if (grid.box(entry.proxy) != region) {
        grid.move(entry.proxy, region);
    }
    entry.distance = reach.distance;
}

void SleeperCells::set_later(InstanceKey key, const Reach& reach) {
    Entry& entry = entry_for(key, reach.layer);
    if (entry.distance >= 0) return set(key, reach);  // what keeps changing must not fill the heaps
    entry.distance = reach.distance;
    const Rect region = within_distance(reach.box, reach.distance);
    const auto square = [](double along) {
        return std::bit_cast<std::uint64_t>(std::floor(along / heap_side));
    };
    // Two squares that share a digest only make a wide heap.
    const std::uint64_t place = join(
        reach.layer, static_cast<std::uint32_t>(digest_of(square(reach.box.min.x), square(reach.box.min.y))));
    std::uint32_t index = open_places_.find(place);
    if (index == none || open_heaps_[index].keys.size() == largest_heap) {
        open_places_.set(place, index = size32(open_heaps_));
        open_heaps_.push_back({reach.layer, region});
    }
    Heap& heap = open_heaps_[index];
    heap.region = merged(heap.region, region);
    heap.keys.push_back(key);
    ++heaped_count_;
}

void SleeperCells::close_heaps() {
    if (open_heaps_.empty()) return;
    for (Heap& heap : std::exchange(open_heaps_, {})) {
        layers_[heap.layer].heap_regions.insert(0, heap.region);
        layers_[heap.layer].heaps.push_back(std::move(heap.keys));
    }
    open_places_ = {};
}

void SleeperCells::remove(Slot slot) {
    if (slot >= entries_.size()) return;
    const Entry gone = entries_[slot];
    if (gone.layer != none) {
        Grid& grid = layers_[gone.layer].sleepers;
        entries_[grid.slot(grid.size() - 1)].proxy = gone.proxy;
        grid.remove(gone.proxy);
    }
    entries_[slot] = {};
}

void SleeperCells::take_heaps(LayerIndex layer, const Surroundings& around, std::vector<InstanceKey>& out) {
    LayerCells& cells = layers_[layer];
    if (cells.heaps.empty()) return;
    Scratch<Proxy> met;
    for (const std::span<const Rect> regions : {around.views(), around.kept_regions()}) {
        for (const Rect& region : regions)
            search(cells.heap_regions, region, [&](Proxy proxy) { met.push_back(proxy); });
    }
    std::ranges::sort(met, std::greater{});  // since the last takes over the index of one that goes
    met.erase(std::ranges::unique(met).begin(), met.end());
    for (const Proxy proxy : met) take_heap(cells, proxy, out);
}

void SleeperCells::take_all_heaps(std::vector<InstanceKey>& out) {
    for (LayerCells& cells : layers_) {
        while (!cells.heaps.empty()) take_heap(cells, size32(cells.heaps) - 1, out);
    }
}

void SleeperCells::take_heap(LayerCells& cells, Proxy proxy, std::vector<InstanceKey>& out) {
    std::swap(cells.heaps[proxy], cells.heaps.back());
    out.insert(out.end(), cells.heaps.back().begin(), cells.heaps.back().end());
    heaped_count_ -= cells.heaps.back().size();
    cells.heaps.pop_back();
    cells.heap_regions.remove(proxy);
}

void SleeperCells::find_candidates(LayerIndex layer, const Surroundings& around,
                                   std::vector<InstanceKey>& out) const {
    const Grid& grid = layers_[layer].sleepers;
    for (const std::span<const Rect> regions : {around.views(), around.kept_regions()}) {
        for (const Rect& region : regions)
            search(grid, region, [&](Proxy proxy) { out.push_back(grid.key(proxy)); });
    }
}

}  // namespace strata::detail
