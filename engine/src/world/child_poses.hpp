#pragma once

#include "world/hierarchy.hpp"

#include <strata/function_ref.hpp>

#include <span>

namespace strata::detail {

class World;

// What a setter changed. `box` is the size or the origin, which only anchors depend on.
enum class PosePart { position, angle, scale, flip, box };

// Keeps children with their parents. A child has both a local pose and a pose in the layer. Changing either,
// or a parent, only marks what is stale, and `settle_stale` works it out before anything is read.
class ChildPoses {
public:
    explicit ChildPoses(World& world) : world_(world) {}

    // For an instance with no parent, its pose in the layer.
    LocalPose local_pose(Slot slot) const;
    // Works that out from a child's pose in the layer.
    void derive_local(Slot slot);
    // Comes after a change, in the layer's terms, to an instance that has a node in the hierarchy.
    void tell_relatives(Slot slot, PosePart part);
    void settle_stale();

    // Drawing between two ticks (child_poses_motion.cpp)
    // Makes a change to where anchors lie, for the subtree of `top`.
    void move_anchors(Slot top, bool with_top, FunctionRef<void()> change);
    // A child has jumped in this tick, apart from its parent.
    void note_snapped(Slot slot) { snapped_.push_back(slot); }
    // Comes at the end of the tick.
    void draw_snapped_with_parents();

private:
    struct Inheritance;

    Inheritance inheritance(Slot parent) const;
    void derive_local(Slot slot, PosePart part);
    void place(Slot slot, const LocalPose& local, const Inheritance& from);
    void rescale_child(Slot slot, Vec2 scale, glm::bvec2 flip);
    void settle_deep(std::span<const Slot> listed);
    std::size_t settle_subtree(Slot top);
    Vec2 as_before_tick(Slot parent, Vec2 offset) const;
    void draw_with_parent(Slot slot);

    World& world_;
    std::vector<Slot> snapped_;
};

}  // namespace strata::detail
