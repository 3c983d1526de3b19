#include "cells/render_index.hpp"

#include "base/bucket_sort.hpp"

namespace strata::detail {
namespace {

// When `automatic` switches. The gap between on and off keeps a layer on the edge from refiling often.
constexpr Proxy large_enough = 2000, too_small = 1500;
constexpr double still_enough = 0.08, too_busy = 0.14;
constexpr double smoothing = 0.1;

}  // namespace

void RenderIndex::set_mode(RenderCells mode) {
    mode_ = mode;
    if (mode != RenderCells::automatic) use_cells(mode == RenderCells::on);
}

Proxy RenderIndex::insert(Slot slot, const Rect& box, Depth depth) {
    const Proxy proxy = grid_.insert(slot, box);
    depths_.push_back(depth);
    touch(proxy, grid_.placement(proxy));
    return proxy;
}

void RenderIndex::update_cells(Proxy proxy, const Rect& box, Depth depth) {
    const Placement before = grid_.placement(proxy);
    const bool restacked = std::exchange(depths_[proxy], depth) != depth;
    if (grid_.move(proxy, box)) {
        touch(proxy, before);
        touch(proxy, grid_.placement(proxy));
    } else if (restacked) {
        Grid::each_cell_of(before,
                           [&](CellCoord at, std::uint32_t) { grid_.table(before.level).mark_unsorted(at); });
        touch(proxy, before);
    }
}

void RenderIndex::remove(Proxy proxy) {
    ++changes_;
    const Proxy last = grid_.size() - 1;
    touch(proxy, grid_.placement(proxy));
    touch(last, grid_.placement(last));
    touch(proxy, grid_.placement(last));
    grid_.remove(proxy);
    depths_[proxy] = depths_[last];
    depths_.pop_back();
}

void RenderIndex::find_visible(CameraIndex camera, const Rect& region, std::vector<Slot>& out, Stats& stats) {
    choose_automatically();
    out.clear();
    if (!grid_.has_cells()) {
        scan(region, out);
        stats.instances_considered += grid_.size();
        return;
    }
    if (camera >= lists_.size()) lists_.resize(camera + 1);
    const std::span<const DepthEntry> near = lists_[camera].update(grid_, depths_, region, stats);
    stats.instances_considered += near.size();

    // In Z order, whether a box is in view is a coin toss, so this writes each and keeps some.
    out.resize(near.size());
    std::size_t count = 0;
    for (const DepthEntry& entry : near) {
        out[count] = grid_.slot(entry.proxy);
        count += native::boxes_overlap(grid_.box(entry.proxy), region);
    }
    out.resize(count);
}

void RenderIndex::use_cells(bool wanted) {
    if (wanted == grid_.has_cells()) return;
    grid_.refile(wanted ? std::optional(cell_size_) : std::nullopt);
    lists_.clear();
}

void RenderIndex::choose_automatically() {
    const double changed = static_cast<double>(std::exchange(changes_, 0)) / std::max<Proxy>(grid_.size(), 1);
    busy_share_ += (std::min(changed, 1.0) - busy_share_) * smoothing;
    if (mode_ != RenderCells::automatic) return;
    if (grid_.size() >= large_enough && busy_share_ < still_enough) use_cells(true);
    if (grid_.size() < too_small || busy_share_ > too_busy) use_cells(false);
}

void RenderIndex::touch(Proxy proxy, const Placement& placement) {
    for (RenderList& list : lists_) list.touch(proxy, placement);
}

void RenderIndex::scan(const Rect& region, std::vector<Slot>& out) const {
    Scratch<DepthEntry> found;
    grid_.search(region, [&](Proxy proxy) { found.push_back({depths_[proxy], proxy}); });
    if (std::ranges::any_of(found, [](const DepthEntry& entry) { return entry.depth.y != 0; })) {
        bucket_sort(found, [](const DepthEntry& entry) { return entry.depth.y; });
    } else {
        bucket_sort(found, [](const DepthEntry& entry) { return static_cast<double>(entry.depth.z); });
    }
    for (const DepthEntry& entry : found) out.push_back(grid_.slot(entry.proxy));
}

}  // namespace strata::detail
