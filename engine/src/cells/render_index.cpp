#include "cells/render_index.hpp"

#include "base/bucket_sort.hpp"
#include "cells/grid_search.hpp"

namespace strata::detail {

void RenderIndex::set_mode(RenderCells mode) {
    mode_ = mode;
    if (mode != RenderCells::automatic) use_cells(mode == RenderCells::on);
}

Proxy RenderIndex::insert(Slot slot, const Rect& box, Depth depth) {
    ++changes_;
    // A level is being built. Filing it as it grows spares its first frame, and most of a level stands still.
    constexpr std::size_t least_level = 2048;
    if (!filling_ && grid_.size() >= std::max(least_level, 2 * usual_size_)) {
        filling_ = true;
        if (mode_ == RenderCells::automatic) use_cells(true);
    }
    const Proxy proxy = grid_.insert(slot, box);
    depths_.push_back(depth);
    if (!lists_.empty()) mark_dirty(proxy, grid_.placement(proxy));
    return proxy;
}

void RenderIndex::update_cells(Proxy proxy, const Rect& box, Depth depth) {
    const Placement before = lists_.empty() ? Placement{} : grid_.placement(proxy);
    const bool restacked = std::exchange(depths_[proxy], depth) != depth;
    if (grid_.move(proxy, box) || restacked) {
        const Placement now = grid_.placement(proxy);
        if (restacked) now.range.each([&](CellCoord at) { grid_.table(now.level).mark_unsorted(at); });
        mark_dirty(proxy, before);
        if (now != before) mark_dirty(proxy, now);
    } else {
        for (RenderList& list : lists_) list.nudge(proxy, before);
    }
}

void RenderIndex::remove(Proxy proxy) {
    ++changes_;
    const Proxy last = grid_.size() - 1;
    if (!lists_.empty()) {
        const Placement heir = grid_.placement(last);
        mark_dirty(proxy, grid_.placement(proxy));
        mark_dirty(last, heir);
        mark_dirty(proxy, heir);
    }
    if (successor_ && last < successor_->size()) {
        successor_->remove(proxy);
    } else if (successor_ && proxy < successor_->size()) {
        successor_->move(proxy, grid_.box(last));
        successor_->set_key(proxy, grid_.key(last));
    }
    grid_.remove(proxy);
    depths_[proxy] = depths_[last];
    depths_.pop_back();
}

void RenderIndex::find_visible(CameraIndex camera, const Rect& region, std::vector<Slot>& out, Stats& stats) {
    const bool shuffled = grid_.has_cells() ? cull(camera, region, out, stats) : scan(region, out, stats);
    choose(out.size(), shuffled);
}

void RenderIndex::choose(std::size_t found, bool shuffled) {
    if (std::exchange(filling_, false)) {
        changes_ = 0;
        costs_.restart();
    }
    usual_size_ = std::max<std::size_t>(grid_.size(), usual_size_ * 7 / 8);
    costs_.add({grid_.size(), std::exchange(changes_, 0), found, shuffled});
    if (mode_ != RenderCells::automatic) return;
    if (!costs_.cells_pay(grid_.has_cells() || successor_)) {
        use_cells(false);
    } else if (!grid_.has_cells()) {
        file_some();
    }
}

// Filing a large layer at once would be a long frame, so each frame files about as much as its scan costs.
void RenderIndex::file_some() {
    if (!successor_) successor_.emplace(cell_size_);
    const Proxy end = std::min(grid_.size(), successor_->size() + std::max<Proxy>(8192, grid_.size() / 32));
    for (Proxy proxy = successor_->size(); proxy < end; ++proxy)
        successor_->insert(grid_.key(proxy), grid_.box(proxy));
    if (end < grid_.size()) return;
    grid_ = std::move(*successor_);
    successor_.reset();
}

bool RenderIndex::cull(CameraIndex camera, const Rect& region, std::vector<Slot>& out, Stats& stats) {
    if (camera >= lists_.size()) lists_.resize(camera + 1);
    const std::span<const RenderList::Entry> near = lists_[camera].update(grid_, depths_, region, stats);
    stats.instances_considered += near.size();

    // In Z order, whether a box is in view is a coin toss, so this writes each and keeps some.
    resize_with_room(out, near.size());
    const Rect wanted = region;
    std::size_t count = 0;
    for (const RenderList::Entry& entry : near) {
        out[count] = entry.slot;
        count += native::boxes_overlap(entry.box, wanted);
    }
    out.resize(count);
    return lists_[camera].shuffled();
}

void RenderIndex::use_cells(bool wanted) {
    successor_.reset();
    if (wanted == grid_.has_cells()) return;
    grid_.refile(wanted ? std::optional(cell_size_) : std::nullopt);
    lists_.clear();
}

void RenderIndex::mark_dirty(Proxy proxy, const Placement& placement) {
    for (RenderList& list : lists_) list.mark_dirty(proxy, placement);
}

// Proxies are often in Z order already, since both follow the order of spawning.
bool RenderIndex::scan(const Rect& region, std::vector<Slot>& out, Stats& stats) const {
    Scratch<Proxy> found;
    stats.instances_considered += detail::scan(grid_, region, [&](Proxy proxy) { found.push_back(proxy); });
    const bool shuffled =
        !std::ranges::is_sorted(found, [&](Proxy a, Proxy b) { return depths_[a] < depths_[b]; });
    if (shuffled) sort(found);
    resize_with_room(out, found.size());
    std::ranges::transform(found, out.begin(), [&](Proxy proxy) { return grid_.slot(proxy); });
    return shuffled;
}

void RenderIndex::sort(std::span<Proxy> proxies) const {
    Scratch<DepthEntry> entries;
    entries.resize(proxies.size());
    std::ranges::transform(proxies, entries.begin(),
                           [&](Proxy proxy) { return DepthEntry{depths_[proxy], proxy}; });
    if (std::ranges::any_of(entries, [](const DepthEntry& entry) { return entry.depth.y != 0; })) {
        bucket_sort(entries, [](const DepthEntry& entry) { return entry.depth.y; });
    } else {
        bucket_sort(entries, [](const DepthEntry& entry) { return static_cast<double>(entry.depth.z); });
    }
    std::ranges::transform(entries, proxies.begin(), &DepthEntry::proxy);
}

}  // namespace strata::detail
