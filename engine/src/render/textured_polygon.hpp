// A convex polygon that can be cut down to a rectangle, on the screen or in its image.
#pragma once

#include "base/scratch.hpp"
#include "geometry/vector.hpp"

#include <glm/vec4.hpp>

#include <span>

namespace strata::detail {

struct TexturedPoint {
    Vec2 place{};
    Vec2 uv{};
    glm::vec4 color{};
    Vec2 own{};  // the place in a drawable's coordinates, where that is wanted
};

class TexturedPolygon {
public:
    explicit TexturedPolygon(std::span<const TexturedPoint> points) {
        points_.assign(points.begin(), points.end());
    }

    std::span<const TexturedPoint> points() const { return points_; }
    std::span<TexturedPoint> points() { return points_; }
    // Keeps the part in which a field lies within a limit.
    void keep(Vec2 TexturedPoint::* field, const Rect& limit) {
        for (int axis = 0; axis < 2; ++axis) {
            cut(field, axis, limit.min[axis], 1);
            cut(field, axis, limit.max[axis], -1);
        }
    }

private:
    void cut(Vec2 TexturedPoint::* field, int axis, double edge, double inward) {
        const auto inside = [&](const TexturedPoint& point) {
            return ((point.*field)[axis] - edge) * inward >= 0;
        };
        if (std::ranges::all_of(points_, inside)) return;
        Scratch<TexturedPoint> before;
        before.swap(points_);
        for (std::size_t i = 0; i < before.size(); ++i) {
            TexturedPoint a = before[i];
            TexturedPoint b = before[(i + 1) % before.size()];
            if (inside(a)) points_.push_back(a);
            if (inside(a) == inside(b)) continue;
            if (inside(b)) std::swap(a, b);  // so that a neighbour finds the same crossing
            const double share = (edge - (a.*field)[axis]) / ((b.*field)[axis] - (a.*field)[axis]);
            points_.push_back({blend(a.place, b.place, share), blend(a.uv, b.uv, share),
                               a.color + (b.color - a.color) * static_cast<float>(share),
                               blend(a.own, b.own, share)});
            (points_.back().*field)[axis] = edge;
        }
    }

    Scratch<TexturedPoint> points_;
};

}  // namespace strata::detail
