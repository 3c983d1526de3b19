// The two sides of "is anything near enough to keep this awake?": where sleepers would wake, and what is
// there to wake them.
#pragma once

#include "base/index_map.hpp"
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
//
// When many come at once they are only put in heaps by place. A heap is filed when a search first meets it.
class SleeperCells {
public:
    // In place of what the slot had.
    void set(InstanceKey key, const Reach& reach);
    // The same, but it may go on a heap. `close_heaps` must follow before a search.
    void set_later(InstanceKey key, const Reach& reach);
    void close_heaps();
    // Nothing happens if it is not there.
    void remove(Slot slot);

    // What it was last set with; negative if it has been removed since.
    double distance_of(Slot slot) const { return slot < entries_.size() ? entries_[slot].distance : -1; }

    bool has_any(LayerIndex layer) const {
        return layer < layers_.size() &&
               (layers_[layer].sleepers.size() > 0 || !layers_[layer].heaps.empty());
    }
    // These hand over heaps, whose sleepers are to be set again. Some may have woken or gone since.
    void take_heaps(LayerIndex layer, const Surroundings& around, std::vector<InstanceKey>& out);
    void take_all_heaps(std::vector<InstanceKey>& out);
    std::size_t heaped_count() const { return heaped_count_; }
    // Appends all that are near, some that are not, and some of them several times.
    void find_candidates(LayerIndex layer, const Surroundings& around, std::vector<InstanceKey>& out) const;

private:
    struct Entry {
        LayerIndex layer = none;
        Proxy proxy = none;
        double distance = -1;
    };
    struct Heap {
        LayerIndex layer = none;
        Rect region{};
        std::vector<InstanceKey> keys{};
    };
    struct LayerCells {
        LayerCells();

        Grid sleepers;
        Grid heap_regions;
        std::vector<std::vector<InstanceKey>> heaps;  // by proxy
    };

    Entry& entry_for(InstanceKey key, LayerIndex layer);
    void take_heap(LayerCells& cells, Proxy proxy, std::vector<InstanceKey>& out);

    std::vector<LayerCells> layers_;
    std::vector<Heap> open_heaps_;
    IndexMap open_places_;  // into those, by layer and square
    std::size_t heaped_count_ = 0;
    std::vector<Entry> entries_;  // by slot
};

}  // namespace strata::detail
