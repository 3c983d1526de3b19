#pragma once

#include "base/ids.hpp"

#include <span>
#include <vector>

namespace strata::detail {

// How many living instances of each type and family are on each layer.
class LayerCensus {
public:
    std::size_t count(LayerIndex layer, GroupId group) const {
        return layer < layers_.size() && group < layers_[layer].counts.size() ? layers_[layer].counts[group]
                                                                              : 0;
    }
    // How often an instance has come to a layer from another.
    std::uint64_t arrivals(LayerIndex layer) const {
        return layer < layers_.size() ? layers_[layer].arrivals : 0;
    }

    void add(LayerIndex layer, std::span<const GroupId> groups) {
        if (layer >= layers_.size()) layers_.resize(layer + 1);
        std::vector<std::uint32_t>& counts = layers_[layer].counts;
        for (const GroupId group : groups) {
            if (group >= counts.size()) counts.resize(group + 1);
            ++counts[group];
        }
    }
    void remove(LayerIndex layer, std::span<const GroupId> groups) {
        for (const GroupId group : groups) --layers_[layer].counts[group];
    }
    void move(LayerIndex from, LayerIndex to, std::span<const GroupId> groups) {
        remove(from, groups);
        add(to, groups);
        ++layers_[to].arrivals;
    }

private:
    struct Counts {
        std::vector<std::uint32_t> counts;  // by group
        std::uint64_t arrivals = 0;
    };

    std::vector<Counts> layers_;
};

}  // namespace strata::detail
