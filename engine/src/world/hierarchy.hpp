#pragma once

#include "base/pool.hpp"

#include <strata/math.hpp>

#include <algorithm>
#include <optional>

namespace strata::detail {

// A child's pose in its parent's frame.
struct LocalPose {
    Vec2 position{};
    Vec2 axis{1, 0};  // of the angle
    double angle = 0;
    Vec2 scale{1, 1};
    glm::bvec2 flip{false, false};
    bool upright = false;          // the parent's angle and flips do not count
    std::optional<Vec2> anchor{};  // where `position` counts from, in fractions of the parent's size
};

// Who is whose child. Only instances that have been a parent or a child have a node.
class Hierarchy {
public:
    // What has to be worked out again before a pose is read.
    enum class Stale : std::uint8_t { nothing, children, self };

    struct Node {
        Slot parent = none;
        Slot first_child = none;
        Slot next = none;
        Slot previous = none;  // the first child's is the last child
        Stale stale = Stale::nothing;
        bool below_stale = false;  // only while ChildPoses settles
        LocalPose local;
    };

    Node& operator[](Slot slot) { return nodes_[indices_[slot]]; }
    const Node& operator[](Slot slot) const { return nodes_[indices_[slot]]; }

    void add(Slot slot);
    // Its children, if any, are left without a parent.
    void remove(Slot slot);

    // As the last child. The child has no parent.
    void attach(Slot child, Slot parent);
    // Nothing happens if it has no parent.
    void detach(Slot child);

    Node& mark_stale(Slot slot, Stale stale) {
        Node& node = (*this)[slot];
        if (node.stale == Stale::nothing) stale_.push_back(slot);
        node.stale = std::max(node.stale, stale);
        return node;
    }
    // Those that have been marked. Whoever settles them empties it.
    std::vector<Slot>& stale_list() { return stale_; }

    // Whether `slot` is `root` or lies below it.
    bool is_within(Slot slot, Slot root) const;

    // What follows a slot in `root`'s subtree, parents first; `none` at the end.
    Slot next_in(Slot root, Slot slot, bool with_children) const;

    // Calls fn(slot, node) for `root`'s subtree, parents first, starting with `root` or with its first child.
    // It does not recurse, so a chain may be any length.
    template <class Fn> void each_from(Slot first, Slot root, const Fn& fn) {
        for (Slot slot = first; slot != none;) {
            Node* node = &(*this)[slot];
            fn(slot, *node);
            if (node->first_child != none) {
                slot = node->first_child;
                continue;
            }
            for (; slot != root && node->next == none; node = &(*this)[slot]) slot = node->parent;
            slot = slot == root ? none : node->next;
        }
    }

private:
    std::vector<std::uint32_t> indices_;  // by slot
    Pool<Node> nodes_;
    std::vector<Slot> stale_;
};

}  // namespace strata::detail
