#include "formats/tiled/outline.hpp"

#include "formats/tiled/even_odd.hpp"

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

bool is_unit_square(std::span<const Vec2> points) {
    const auto is_corner = [](Vec2 point) { return point == glm::round(point); };
    return points.size() == 4 && std::ranges::all_of(points, is_corner) && points[0] + points[2] == Vec2(1) &&
           points[1] + points[3] == Vec2(1);
}

Shape area_within(std::vector<Vec2> points) {
    if (points.front() == points.back()) points.pop_back();
    if (is_unit_square(points)) return {};
    try {
        return Shape::polygon(points);
    } catch (const Error&) {
        // It crosses itself, is too long for one polygon, or is flat.
        const std::vector<Shape> parts = fill_even_odd(points);
        return parts.empty() ? Shape::polyline(std::move(points)) : Shape::compound(parts);
    }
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

std::optional<TileCollider> collider_of(std::vector<Vec2> points, bool is_line, LevelLoad& load) {
    const Rect box = box_around(points);
    const Vec2 size = box.size();
    if (size == Vec2{}) return std::nullopt;
    for (Vec2& point : points)
        point = (point - box.min) / Vec2(size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    const Shape shape = is_line ? Shape::polyline(std::move(points)) : area_within(std::move(points));
    // A template or a tile may repeat it any number of times.
    constexpr std::size_t bytes_in_point = 96, bytes_in_part = 512;
    load.count_copy((shape.points().size() * bytes_in_point) + (shape.parts().size() * bytes_in_part));
    return TileCollider{shape, box};
}

}  // namespace strata::detail::tiled
