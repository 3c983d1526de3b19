// Mappings between a layer and the screen, and from one layer to another.
#pragma once

#include "geometry/pose.hpp"

namespace strata::detail {

// How a layer appears on the screen. Subtracting the centre first keeps far-away places precise.
struct Projection {
    Vec2 center{};         // the layer's point that is looked at
    Vec2 screen_center{};  // where it appears
    double scale = 1;
    double angle = 0;  // of the view; the layer appears turned the other way
    Vec2 axis{1, 0};   // of `angle`

    Vec2 to_screen(Vec2 point) const { return screen_center + turn_back(point - center, axis) * scale; }
    Vec2 from_screen(Vec2 point) const { return center + turn((point - screen_center) / scale, axis); }

    // The layer's upright box around a part of the screen.
    Rect from_screen(const Rect& part) const {
        return mapped_bounds(part, [this](Vec2 corner) { return from_screen(corner); });
    }
};

// A turn, a uniform scale and a shift. It keeps circles round, so shapes can be tested on either side.
struct Similarity {
    Vec2 axis{1, 0};
    double scale = 1;
    Vec2 offset{};

    // Takes a point of one layer to the point of another that appears in the same place.
    static Similarity between(const Projection& from, const Projection& to) {
        Similarity map{heading(to.angle - from.angle), from.scale / to.scale, {}};
        map.offset = to.center - map.vector(from.center);
        return map;
    }

    Vec2 vector(Vec2 v) const { return turn(v, axis) * scale; }
    Vec2 point(Vec2 p) const { return vector(p) + offset; }
    Pose pose(const Pose& p) const {
        return {point(p.position), turn(p.axis, axis), p.extent * scale, p.origin};
    }

    Vec2 vector_back(Vec2 v) const { return turn_back(v, axis) / scale; }
    Vec2 point_back(Vec2 p) const { return vector_back(p - offset); }

    // A box that holds everything which maps into `box`, whatever the rounding on the way.
    Rect cover_back(const Rect& box) const {
        const double slack = 1e-12 * (longer_side(box.min) + longer_side(box.max) + longer_side(offset) + 1);
        return mapped_bounds(grown(box, Vec2(slack)), [this](Vec2 corner) { return point_back(corner); });
    }
};

}  // namespace strata::detail
