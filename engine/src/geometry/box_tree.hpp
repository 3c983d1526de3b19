#pragma once

#include "geometry/vector.hpp"

#include <strata/visit.hpp>

#include <span>
#include <vector>

namespace strata::detail {

// A bounding volume hierarchy that halves a list in its own order, which suits boxes that follow a line.
class BoxTree {
public:
    BoxTree() = default;
    // At least one.
    explicit BoxTree(std::span<const Rect> boxes) : nodes_((2 * boxes.size()) - 1) { build(0, boxes); }

    const Rect& bounds() const { return nodes_.front(); }

    // Calls fn(index) -> Visit in order for the boxes that are `near`, as each box around them must be too.
    template <class Near, class Fn> Visit each(const Near& near, const Fn& fn) const {
        return walk(0, 0, (nodes_.size() + 1) / 2, near, fn);
    }

private:
    // A node is followed by the nodes of its first half, and then by those of its second.
    Rect build(std::size_t node, std::span<const Rect> boxes) {
        const std::size_t half = boxes.size() / 2;
        return nodes_[node] = half == 0 ? boxes.front()
                                        : merged(build(node + 1, boxes.first(half)),
                                                 build(node + (2 * half), boxes.subspan(half)));
    }

    template <class Near, class Fn>
    Visit walk(std::size_t node, std::size_t first, std::size_t count, const Near& near, const Fn& fn) const {
        if (!near(nodes_[node])) return Visit::next;
        if (count == 1) return fn(first);
        const std::size_t half = count / 2;
        if (walk(node + 1, first, half, near, fn) == Visit::stop) return Visit::stop;
        return walk(node + (2 * half), first + half, count - half, near, fn);
    }

    std::vector<Rect> nodes_;
};

}  // namespace strata::detail
