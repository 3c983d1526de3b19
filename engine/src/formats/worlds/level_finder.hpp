// Finds the levels in a region, by their bounds.
#pragma once

#include "geometry/box_tree.hpp"

namespace strata::detail {

class LevelFinder {
public:
    LevelFinder() = default;
    // At least one.
    explicit LevelFinder(std::span<const Rect> bounds);

    // The indices of those that overlap or touch it, in rising order.
    std::vector<std::size_t> find(const Rect& region) const;

private:
    std::vector<std::size_t> order_;  // of the tree's boxes
    BoxTree tree_;
};

}  // namespace strata::detail
