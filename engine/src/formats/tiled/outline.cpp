#include "formats/tiled/outline.hpp"

#include "base/fail.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strata::detail::tiled {

namespace {

// A box whose corners are quarters of an ellipse.
std::vector<Vec2> rounded_box(Vec2 size, Vec2 radius) {
    constexpr int steps = 6;
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 center = size * 0.5 + (size * 0.5 - radius) * glm::sign(heading((quarter * 90.0) + 45));
        for (int step = 0; step <= steps; ++step) {
            points.push_back(center + radius * heading((quarter * 90.0) + (step * 90.0 / steps)));
        }
    }
    return points;
}

}  // namespace

std::vector<Vec2> outline(const Object& object) {
    const Vec2 size = object.size;
    switch (object.about.kind) {
    case LevelObjectKind::point: return {{0, 0}};
    case LevelObjectKind::polygon:
    case LevelObjectKind::polyline: return object.about.points;
    case LevelObjectKind::ellipse: return rounded_box(size, size * 0.5);
    case LevelObjectKind::capsule: return rounded_box(size, Vec2(std::min(size.x, size.y) * 0.5));
    default: return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    }
}

Rect box_around(std::span<const Vec2> points) {
    if (points.empty()) return {};
    Rect box{points.front(), points.front()};
    for (const Vec2 point : points) box = {glm::min(box.min, point), glm::max(box.max, point)};
    return box;
}

std::optional<TileCollider> polygon_shape(std::vector<Vec2> points, LevelLoad& load) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.front() == points.back()) points.pop_back();
    const Rect box = box_around(points);
    if (points.size() < 3 || box.size().x <= 0 || box.size().y <= 0) return std::nullopt;
    for (Vec2& point : points) point = (point - box.min) / box.size();
    const auto is_corner = [](Vec2 point) { return point == glm::round(point); };
    if (points.size() == 4 && std::ranges::all_of(points, is_corner)) return TileCollider{Shape(), box};
    try {
        return TileCollider{Shape::polygon(std::move(points)), box};
    } catch (const Error& error) {
        load.warn(std::string("a polygon collides as its box: ") + cause_of(error));
        return TileCollider{Shape(), box};
    }
}

}  // namespace strata::detail::tiled
