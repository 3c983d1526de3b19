#pragma once

#include "geometry/placed_shape.hpp"
#include "world/world.hpp"

namespace strata::detail {

// The coordinates in which something on one layer is tested against the instances of another: the layers'
// own if they are aligned, and otherwise the world's. Either side may ask and gets the same bits, so a pair
// overlaps or not whichever of the two was searching.
class Meeting {
public:
    // `own` may be `world_space`.
    Meeting(const World& world, LayerIndex own, LayerIndex other) : world_(world) {
        if (world.viewing.aligned(own, other)) return;
        own_ = &world.viewing.to_world(own);
        other_ = &world.viewing.to_world(other);
    }

    bool aligned() const { return own_ == nullptr; }

    // Into the meeting's coordinates.
    Figure own_figure(Slot slot, Vec2 offset = {}) const { return figure(slot, own_, offset); }
    Figure other_figure(Slot slot) const { return figure(slot, other_, {}); }
    // The same for one of a grid's, which need not be looked up if its box is all there is to it.
    Figure other_figure(const Grid& grid, Proxy proxy) const {
        return aligned() && grid.is_shape(proxy) ? Figure::box(grid.box(proxy))
                                                 : other_figure(grid.slot(proxy));
    }
    Vec2 own_vector(Vec2 vector) const { return aligned() ? vector : own_->vector(vector); }
    Vec2 other_point(Vec2 point) const { return aligned() ? point : other_->point(point); }

    // Back into the asking layer's.
    Vec2 normal_for_own(Vec2 normal) const { return aligned() ? normal : turn_back(normal, own_->axis); }
    double length_for_own(double length) const { return aligned() ? length : length / own_->scale; }

    // Into the other layer's, to search its cells.
    Rect box_for_other(const Rect& box) const { return aligned() ? box : other_->cover_back(box); }
    Vec2 vector_for_other(Vec2 vector) const { return aligned() ? vector : other_->vector_back(vector); }

private:
    Figure figure(Slot slot, const Similarity* to_world, Vec2 offset) const {
        const Body& body = world_.body(slot);
        Pose pose = world_.figure_pose(body);
        pose.position += offset;
        return world_.figure(body, to_world != nullptr ? to_world->pose(pose) : pose);
    }

    const World& world_;
    const Similarity* own_ = nullptr;
    const Similarity* other_ = nullptr;
};

}  // namespace strata::detail
