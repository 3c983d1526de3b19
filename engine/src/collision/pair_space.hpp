#pragma once

#include "geometry/placed_shape.hpp"
#include "world/world.hpp"

namespace strata::detail {

// The coordinates in which something on one layer is tested against the instances of another: the layers'
// own if they are aligned, and otherwise the world's. Either side may ask and gets the same bits, so a pair
// overlaps or not whichever of the two was searching.
class PairSpace {
public:
    // `own` may be `world_space`.
    PairSpace(const World& world, LayerIndex own, LayerIndex other) : world_(world) {
        if (world.camera_rig.aligned(own, other)) return;
        own_ = &world.camera_rig.to_world(own);
        other_ = &world.camera_rig.to_world(other);
    }

    bool aligned() const { return own_ == nullptr; }

    // Into the pair space's coordinates.
    PlacedShape own_shape(Slot slot, Vec2 offset = {}) const {
        const InstanceData& data = world_.data(slot);
        if (!aligned() || !data.plain_box) return placed(slot, own_, offset);
        PoseLanes pose = world_.instances().lanes(data, Double2(1, 0));
        pose.position = pose.position + Double2(offset.x, offset.y);
        return PlacedShape::box(pose.upright_bounds());
    }
    PlacedShape other_shape(Slot slot) const { return placed(slot, other_, {}); }
    // The same for one of a grid's, which need not be looked up if its box is all there is to it.
    template <class Cells> PlacedShape other_shape(const Cells& grid, Proxy proxy) const {
        return aligned() && grid.is_shape(proxy) ? PlacedShape::box(grid.box(proxy))
                                                 : other_shape(slot_of(grid.key(proxy)));
    }
    Vec2 own_point(Vec2 point) const { return aligned() ? point : own_->point(point); }
    Vec2 own_vector(Vec2 vector) const { return aligned() ? vector : own_->vector(vector); }
    Vec2 other_point(Vec2 point) const { return aligned() ? point : other_->point(point); }

    // Back into the asking layer's.
    Vec2 normal_for_own(Vec2 normal) const { return aligned() ? normal : turn_back(normal, own_->axis); }
    double length_for_own(double length) const { return aligned() ? length : length / own_->scale; }

    // Into the other layer's, to search its cells.
    Rect box_for_other(const Rect& box) const { return aligned() ? box : other_->cover_back(box); }
    Vec2 vector_for_other(Vec2 vector) const { return aligned() ? vector : other_->vector_back(vector); }

private:
    PlacedShape placed(Slot slot, const Similarity* to_world, Vec2 offset) const {
        const InstanceData& data = world_.data(slot);
        Pose pose = world_.shape_pose(data);
        pose.position += offset;
        return world_.placed(data, to_world != nullptr ? to_world->pose(pose) : pose);
    }

    const World& world_;
    const Similarity* own_ = nullptr;
    const Similarity* other_ = nullptr;
};

}  // namespace strata::detail
