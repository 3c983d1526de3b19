#pragma once

#include "geometry/double2.hpp"

namespace strata::detail {

// Where the unit square of an image or a Shape lies in some space.
struct Pose {
    Vec2 position{};
    Vec2 axis{1, 0};  // the angle's cosine and sine
    Vec2 extent{};    // size times scale; negative where mirrored
    Vec2 origin{};    // the fraction that lies at `position`

    bool upright() const { return axis.y == 0 && axis.x == 1; }

    Vec2 at(Vec2 fraction) const { return position + turn((fraction - origin) * extent, axis); }
    // The reverse, for an extent that is not zero.
    Vec2 fraction_at(Vec2 point) const { return origin + turn_back(point - position, axis) / extent; }

    // The box around a part, in fractions, and that around the whole unit square.
    Rect bounds(const Rect& part) const {
        return mapped_bounds(part, [this](Vec2 corner) { return at(corner); });
    }
    Rect bounds() const { return upright() ? upright_bounds() : bounds({{0, 0}, {1, 1}}); }
    // A shortcut that gives the same bits as `at`.
    Rect upright_bounds() const;
};

// A Pose in registers, on its way from an instance to a quad.
struct PoseLanes {
    Double2 position, axis, extent, origin;

    static PoseLanes of(const Pose& pose) {
        return {Double2(pose.position), Double2(pose.axis), Double2(pose.extent), Double2(pose.origin)};
    }
    explicit operator Pose() const { return {Vec2(position), Vec2(axis), Vec2(extent), Vec2(origin)}; }

    Rect upright_bounds() const {
        const Double2 from = position - origin * extent;
        const Double2 to = position + (Double2(1.0) - origin) * extent;
        return {Vec2(lower(from, to)), Vec2(upper(to, from))};
    }
};

inline Rect Pose::upright_bounds() const {
    return PoseLanes::of(*this).upright_bounds();
}

}  // namespace strata::detail
