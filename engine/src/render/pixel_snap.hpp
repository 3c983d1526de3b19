// Moves one layer's picture onto its own pixel grid.
//
// Two things that move together but are rounded apart jitter against each other. So each instance is rounded
// on the grid of what it keeps pace with: its floor or its parent, else the camera's target or the camera,
// else the layer. Still sprites thus keep their distances, and abutting ones stay together at any zoom.
#pragma once

#include "base/scratch.hpp"
#include "render/batcher.hpp"

namespace strata::detail {

class World;
struct ViewSpec;

// Rounds as all snapping does.
Vec2 whole_pixels(Vec2 point);

class PixelSnap {
public:
    // How far, in layer pixels, snapping can move anything at a scale of one or more.
    static constexpr double reach = 6;

    PixelSnap(World& world, LayerIndex layer, const ViewSpec& view, double share, const LayerToPixels& exact);

    const LayerToPixels& mapping() const { return mapping_; }
    // Of an instance of the layer, or of its drawable's frame.
    Pose snapped(Slot slot, Pose pose);

private:
    // Whole pixels that count from a point which may move. The default is the layer's own.
    struct PixelGrid {
        Vec2 exact{};   // the point,
        Vec2 shown{};   // where it is drawn,
        Vec2 motion{};  // and how far it moved in the last tick
        int depth = 0;  // of the grids that it lies on

        Vec2 snapped(Vec2 point) const { return shown + whole_pixels(point - exact); }
        void take_axis(int axis, const PixelGrid& other);
    };
    struct Carrier {
        Slot slot = none;
        Vec2 up{};  // zero for a parent
    };

    Vec2 scroll_with(Slot target, const std::optional<Rect>& bounds, const ViewSpec& view, Vec2 tie);
    Slot outermost_mover(Slot slot, int axis);
    Vec2 motion_of(Slot slot) const;
    Vec2 grid_origin(Slot slot) const;
    Carrier carrier_of(Slot slot) const;
    Vec2 boarding_fraction(Slot rider, Slot floor, Vec2 origin, bool anew);
    PixelGrid grid_under(Slot slot, const Carrier& carrier, Vec2 motion);
    PixelGrid own_grid(Slot slot);

    World& world_;
    LayerIndex layer_;
    double share_;
    LayerToPixels mapping_;
    PixelGrid camera_;  // from the corner of the view
    PixelGrid leader_;  // along each axis, of the outermost mover that takes the camera's target along
    Scratch<PixelGrid> carriers_;  // those worked out so far
};

}  // namespace strata::detail
