/// @file
/// What part of a layout is seen.
#pragma once

#include <strata/detail/handle.hpp>
#include <strata/fwd.hpp>
#include <strata/math.hpp>

namespace strata {

/// A handle to a point of view on a layout. See Layout::camera.
///
/// Changes made during a tick are drawn interpolated. Changes made between ticks show at once.
class Camera : public detail::Handle<Camera, detail::LayoutState> {
public:
    /// A null handle.
    Camera() = default;
    /// False for a null handle, and once it is gone, as it is with its layout.
    explicit operator bool() const;
    /// The layout that it looks at.
    Layout layout() const;

    /// The world point in the middle of the view, kept inside the layout's bounds. It starts at half
    /// the viewport, where world and screen coincide.
    Vec2 center() const;
    void set_center(Vec2 center) const;
    /// Adds to the centre.
    void move_by(Vec2 offset) const;
    /// A cut: sets the centre, and nothing about the camera is interpolated in this tick.
    void teleport(Vec2 center) const;

    /// Screen pixels per world pixel. Positive.
    double zoom() const;
    void set_zoom(double zoom) const;

    /// Clockwise degrees, so the world appears to turn the other way.
    double angle() const;
    void set_angle(double degrees) const;

    /// The size, in screen pixels, of the upright view that the layout's bounds keep in. The main camera's
    /// also counts for Layer::view_bounds and `to_world`. It starts as the screen's size, and follows that
    /// while the two are equal. Set it to the target's size for a split screen. Positive.
    Vec2 view_size() const;
    void set_view_size(Vec2 size) const;

    /// World pixels that are added to the centre for drawing alone, even beyond the layout's bounds.
    /// Collision, the pointer and the layers' conversions do not see them.
    Vec2 shake_offset() const;
    void set_shake_offset(Vec2 offset) const;

    /// Whether what is near its view stays awake, as it does at first. Turn it off for a map of the whole
    /// level. See SleepWhenFar.
    bool keeps_awake() const;
    void set_keeps_awake(bool keeps_awake) const;
};

}  // namespace strata

template <> struct std::hash<strata::Camera> : strata::detail::HandleHash {};
