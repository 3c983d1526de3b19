// The two sides of "is anything near enough to keep this awake?": where sleepers would wake, and what is
// there to wake them.
#pragma once

#include "cells/grid.hpp"

namespace strata::detail {

class CameraRig;

// A box on a layer, and how far its effect goes.
struct Reach {
    LayerIndex layer = none;
    Rect box{};
    double distance = 0;
};

// The cameras' views and the keepers, in one layer's coordinates.
class Surroundings {
public:
    Surroundings();

    void update(const CameraRig& cameras, LayerIndex layer, std::span<const Reach> keepers);
    // Whether a box is within a distance of any of them, or within a keeper's own, give or take a margin.
    bool is_near(const Rect& box, double distance, double margin) const;

    std::span<const Rect> views() const { return views_; }
    // Each keeper's box, grown by its distance.
    std::span<const Rect> kept_regions() const { return keeper_cells_.boxes(); }

private:
    std::vector<Rect> views_;
    std::vector<Reach> keepers_;
    Grid keeper_cells_;  // a proxy is an index in `keepers_`
};

// Each sleeper's box, grown by its distance. That puts it on a level of cells that suits the distance, so a
// few that wake from afar do not widen the search for the others.
class SleeperCells {
public:
    // In place of what the slot had.
    void set(InstanceKey key, const Reach& reach);
    // Nothing happens if it is not there.
    void remove(Slot slot);

    bool has_any(LayerIndex layer) const { return layer < grids_.size() && grids_[layer].size() > 0; }
    // Appends all that are near, some that are not, and some of them several times.
    void find_candidates(LayerIndex layer, const Surroundings& around, std::vector<InstanceKey>& out) const;

private:
    struct Entry {
        LayerIndex layer = none;
        Proxy proxy = none;
    };

    std::vector<Grid> grids_;     // by layer
    std::vector<Entry> entries_;  // by slot
};

}  // namespace strata::detail
