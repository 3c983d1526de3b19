#include "render/pixel_snap.hpp"

namespace strata::detail {
namespace {

constexpr double rounding_noise = 1e-6;

// Halves always go up, even after a rounding error.
double whole(double value) {
    return std::floor(value + (0.5 + rounding_noise));
}

bool same(double a, double b) {
    return std::abs(a - b) < rounding_noise;
}

}  // namespace

Vec2 whole_pixels(Vec2 point) {
    return {whole(point.x), whole(point.y)};
}

PixelSnap::PixelSnap(const LayerToPixels& exact, Vec2 half_view, Vec2 camera_motion)
    : mapping_(exact), camera_motion_(camera_motion), exact_corner_(exact.center - half_view) {
    mapping_.center = whole_pixels(exact_corner_) + half_view;
    // At a fractional scale, scrolling by whole pixels of the target keeps each texel's width constant.
    const Vec2 origin = mapping_({0, 0});
    const Vec2 nudge = whole_pixels(origin) - origin;
    mapping_.offset += nudge;
    shown_corner_ = whole_pixels(exact_corner_) - turn_back(nudge / mapping_.scale, mapping_.axis);
}

Pose PixelSnap::snapped(Pose pose, Vec2 motion) const {
    // A turned sprite has no edge to align, and rounding its corner would make it wobble as it turns.
    const bool upright = pose.upright();
    if (upright) {
        pose.position -= pose.origin * pose.extent;
        pose.origin = {0, 0};
    }
    for (int axis = 0; axis < 2; ++axis) {
        const double exact = pose.position[axis];
        if (motion[axis] != 0 && same(motion[axis], camera_motion_[axis])) {
            pose.position[axis] = shown_corner_[axis] + whole(exact - exact_corner_[axis]);
            continue;
        }
        pose.position[axis] = whole(exact);
        // Still tiles of a fractional size share both edges with their neighbours. A mover keeps its size.
        const double extent = whole(exact + pose.extent[axis]) - whole(exact);
        if (upright && motion[axis] == 0 && extent != 0) pose.extent[axis] = extent;
    }
    return pose;
}

}  // namespace strata::detail
