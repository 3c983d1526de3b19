#pragma once

#include "base/pool.hpp"

#include <strata/parent_options.hpp>

namespace strata::detail {

class World;

enum class ZSide : std::uint8_t { below, above };

// The children that follow their parent's Z order, visibility or opacity.
//
// An Appearance holds what is drawn, so a frame knows nothing of this. A follower's own values are kept here,
// and a change is passed down at once.
//
// An instance and all that follow its Z order, at any depth, are a *stack*: one unbroken run of their layer's
// Z order, parents first. The *leader* is the one at its bottom. Most instances are a stack of one.
class Followers {
public:
    explicit Followers(World& world) : world_(world) {}

    // Whether it has ever followed or been followed.
    bool knows(Slot slot) const { return slot < indices_.size() && indices_[slot] != none; }
    ParentOptions options(Slot slot) const { return knows(slot) ? node(slot).options : ParentOptions(); }
    // Comes after any change of its parent or its options.
    void follow(Slot slot, Slot parent, ParentOptions options);
    // Its followers, if any, are about to be removed too.
    void remove(Slot slot);

    bool own_visible(Slot slot) const;
    double own_opacity(Slot slot) const;
    void set_visible(Slot slot, bool visible);
    void set_opacity(Slot slot, double opacity);

    Slot leader(Slot slot) const { return knows(slot) ? node(slot).leader : slot; }
    Slot stack_top(Slot slot) const;
    template <class Fn> void each_in_stack(Slot slot, const Fn& fn) const {
        for (const Slot top = stack_top(slot); slot != top; slot = above(slot)) fn(slot);
        fn(slot);
    }
    // These move a whole stack. A follower stays among its siblings, and no stack is split.
    void move_to_end(Slot slot, LayerIndex layer, ZSide side);
    void move_beside(Slot slot, Slot other, ZSide side);

private:
    struct Node {
        Slot leader = none;
        Slot parent = none;  // unless it follows in nothing
        // Among the followers of one parent, those of its Z order come last, from back to front.
        Slot first = none, last = none;
        Slot previous = none, next = none;
        ParentOptions options{};
        bool visible = true;
        double opacity = 1;
    };

    Node& node(Slot slot) { return nodes_[indices_[slot]]; }
    const Node& node(Slot slot) const { return nodes_[indices_[slot]]; }
    Slot z_parent(Slot slot) const { return options(slot).z_order ? node(slot).parent : none; }
    Slot above(Slot slot) const;

    void open(Slot slot);
    void link(Slot slot, Slot previous);
    void unlink(Slot slot);
    void move_stack(Slot slot, LayerIndex layer, Slot below);
    bool update_look(Slot slot);
    void pass_look_down(Slot top);

    World& world_;
    std::vector<std::uint32_t> indices_;  // by slot
    Pool<Node> nodes_;
};

}  // namespace strata::detail
