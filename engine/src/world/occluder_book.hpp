// What the shadows need to know of a layout's occluders, besides where they are.
#pragma once

#include "base/ids.hpp"
#include "geometry/predicates.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

namespace strata::detail {

// When one instance's shape has changed, and where.
class ShapeEdits {
public:
    std::uint64_t revision() const { return whole_ + parts_.size(); }
    void add_whole() {
        whole_ = revision() + 1;
        parts_.clear();
    }
    // In its drawable's pixels.
    void add(const Rect& part) {
        if (parts_.size() == most_parts) {
            whole_ += most_parts / 2;
            parts_.erase(parts_.begin(), parts_.begin() + most_parts / 2);
        }
        parts_.push_back(part);
    }
    bool touched_since(std::uint64_t revision, const Rect& region) const {
        if (revision < whole_) return true;
        return std::any_of(parts_.begin() + static_cast<std::ptrdiff_t>(revision - whole_), parts_.end(),
                           [&](const Rect& part) { return touch(part, region); });
    }

private:
    static constexpr std::size_t most_parts = 256;

    std::uint64_t whole_ = 0;  // the revision before which anything may have differed
    std::vector<Rect> parts_;  // one for each revision since
};

class OccluderBook {
public:
    bool has_any_on(LayerIndex layer) const { return layer < counts_.size() && counts_[layer] > 0; }
    void enter(LayerIndex layer) {
        if (layer >= counts_.size()) counts_.resize(layer + 1);
        ++counts_[layer];
    }
    void leave(LayerIndex layer) { --counts_[layer]; }

    // Most shapes never change, and have no entry.
    const ShapeEdits& edits(Slot slot) const {
        static const ShapeEdits unchanged;
        const auto found = edits_.find(slot);
        return found == edits_.end() ? unchanged : found->second;
    }
    ShapeEdits& edit(Slot slot) { return edits_[slot]; }
    void forget(Slot slot) {
        if (!edits_.empty()) edits_.erase(slot);
    }

private:
    std::vector<std::size_t> counts_;  // by layer
    std::unordered_map<Slot, ShapeEdits> edits_;
};

}  // namespace strata::detail
