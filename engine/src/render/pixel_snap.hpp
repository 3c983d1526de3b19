// Moves one layer's picture onto its own pixel grid.
//
// Camera and instances are rounded apart, so still sprites keep their distances and abutting ones stay
// together at any zoom. An instance that the camera follows would then jitter by a pixel, so it is rounded
// relative to the camera instead.
#pragma once

#include "render/batcher.hpp"

namespace strata::detail {

// Rounds as all snapping does.
Vec2 whole_pixels(Vec2 point);

class PixelSnap {
public:
    // How far, in layer pixels, snapping can move anything at a scale of one or more.
    static constexpr double reach = 2;

    // `half_view` is in screen pixels. `camera_motion` is how far the layer's centre moved in the last tick.
    PixelSnap(const LayerToPixels& exact, Vec2 half_view, Vec2 camera_motion);

    const LayerToPixels& mapping() const { return mapping_; }

    // `motion` is how far the instance moved in the last tick.
    Pose snapped(Pose pose, Vec2 motion) const;

private:
    LayerToPixels mapping_;
    Vec2 camera_motion_;
    Vec2 exact_corner_;  // of the view, in the layer
    Vec2 shown_corner_{};
};

}  // namespace strata::detail
