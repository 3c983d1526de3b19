#pragma once

#include "cells/render_costs.hpp"
#include "cells/render_list.hpp"

namespace strata::detail {

// What one layer draws, and the two ways to find the part in view: through render cells, or by testing
// every box.
class RenderIndex {
public:
    RenderIndex(RenderCells mode, Vec2 cell_size) : cell_size_(cell_size) { set_mode(mode); }

    const Grid& grid() const { return grid_; }
    void prefetch_entry(Proxy proxy) const {
        grid_.prefetch_entry(proxy);
        prefetch(depths_[proxy]);
    }
    void set_mode(RenderCells mode);

    Proxy insert(Slot slot, const Rect& box, Depth depth);
    void update(Proxy proxy, const Rect& box, Depth depth) {
        ++changes_;
        if (grid_.has_cells()) return update_cells(proxy, box, depth);
        grid_.move(proxy, box);
        depths_[proxy] = depth;
        if (successor_ && proxy < successor_->size()) successor_->move(proxy, box);
    }
    // The last proxy takes over the index of the removed one.
    void remove(Proxy proxy);

    // Fills `out` with the slots whose boxes overlap a region, back to front.
    void find_visible(CameraIndex camera, const Rect& region, std::vector<Slot>& out, Stats& stats);
    // Ends a frame in which nothing was looked for, so that `automatic` still follows how busy it is.
    void pass_frame() { choose(0, false); }

private:
    void choose(std::size_t found, bool shuffled);
    void update_cells(Proxy proxy, const Rect& box, Depth depth);
    void use_cells(bool wanted);
    void file_some();
    void mark_dirty(Proxy proxy, const Placement& placement);
    // Both return whether the order of proxies is not that of depth.
    bool cull(CameraIndex camera, const Rect& region, std::vector<Slot>& out, Stats& stats);
    bool scan(const Rect& region, std::vector<Slot>& out, Stats& stats) const;
    void sort(std::span<Proxy> proxies) const;

    Vec2 cell_size_;
    RenderCells mode_ = RenderCells::off;
    Grid grid_{std::nullopt};
    std::optional<Grid>
        successor_;              // the first proxies of `grid_` in cells, while `automatic` turns those on
    std::vector<Depth> depths_;  // by proxy
    std::vector<RenderList> lists_;  // by camera, so that a minimap does not evict the main view's
    std::size_t changes_ = 0;        // since the last frame
    std::size_t usual_size_ = 0;     // the most boxes that recent frames have had
    bool filling_ = false;           // it has outgrown that since the last frame
    RenderCosts costs_;
};

}  // namespace strata::detail
