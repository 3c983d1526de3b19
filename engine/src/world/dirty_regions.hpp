#pragma once

#include "world/camera_rig.hpp"

#include <algorithm>
#include <vector>

namespace strata::detail {

// The places where colliders have changed since somebody last looked. Its memory is bounded, however long
// nobody does.
class DirtyRegions {
public:
    struct Entry {
        LayerIndex layer;  // or `world_space`
        Rect region;
    };

    void add(LayerIndex layer, const Rect& region) {
        if (entries.size() == capacity) merge_by_layer();
        // Two that cover no more as one, such as the ends of a short move, become one.
        if (!entries.empty() && entries.back().layer == layer) {
            const Rect both = merged(entries.back().region, region);
            if (area(both) <= area(entries.back().region) + area(region)) {
                entries.back().region = both;
                return;
            }
        }
        entries.push_back({layer, region});
    }

    void move_to_world(LayerIndex layer, const Similarity& map) {
        for (Entry& entry : entries) {
            if (entry.layer != layer) continue;
            entry = {world_space,
                     mapped_bounds(entry.region, [&](Vec2 corner) { return map.point(corner); })};
        }
    }

    std::vector<Entry> entries;

private:
    static constexpr std::size_t capacity = 1 << 16;

    static double area(const Rect& rect) { return rect.size().x * rect.size().y; }

    void merge_by_layer() {
        std::vector<Entry> wholes;
        for (const Entry& entry : entries) {
            const auto whole = std::ranges::find(wholes, entry.layer, &Entry::layer);
            if (whole == wholes.end()) {
                wholes.push_back(entry);
            } else {
                whole->region = merged(whole->region, entry.region);
            }
        }
        entries = wholes;
    }
};

}  // namespace strata::detail
