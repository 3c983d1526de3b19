#include "base/check.hpp"
#include "geometry/predicates.hpp"
#include "geometry/shape_data.hpp"

#include <strata/shape.hpp>

#include <spdlog/fmt/fmt.h>

#include <utility>

namespace strata {

using namespace detail;

namespace {

bool adds_nothing(Vec2 before, Vec2 point, Vec2 after) {
    return turning(before, point, after) == 0 && dot(rescaled(point - before), rescaled(after - point)) >= 0;
}

// Drops the points in the middle of a straight run.
std::vector<Vec2> true_corners(std::vector<Vec2> points) {
    for (std::size_t i = 0, kept_in_a_row = 0; points.size() > 2 && kept_in_a_row < points.size();) {
        const std::size_t count = points.size();
        if (adds_nothing(points[(i + count - 1) % count], points[i], points[(i + 1) % count])) {
            points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
            kept_in_a_row = 0;
        } else {
            ++i;
            ++kept_in_a_row;
        }
        i %= points.size();
    }
    return points;
}

bool has_area(std::span<const Vec2> outline) {
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (turning(outline[i], outline[(i + 1) % count], outline[(i + 2) % count]) != 0) return true;
    }
    return false;
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const Rect first = Rect::between(a, b);
    const Rect second = Rect::between(c, d);
    return touch(first, second) && turning(a, b, c) * turning(a, b, d) <= 0 &&
           turning(c, d, a) * turning(c, d, b) <= 0;
}

void check_simple(std::span<const Vec2> outline) {
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 2; j < (i == 0 ? count - 1 : count); ++j) {
            const Vec2 a = outline[i];
            const Vec2 b = outline[i + 1];
            const Vec2 c = outline[j];
            const Vec2 d = outline[(j + 1) % count];
            if (!segments_meet(a, b, c, d)) continue;
            fail(ErrorCode::invalid_argument,
                 fmt::format("polygon crosses itself: the edge from ({}, {}) to ({}, {}) meets the one from "
                             "({}, {}) to ({}, {})",
                             a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y));
        }
    }
}

// The leftmost corner is convex, so it turns the way that the whole outline does. It may be a spike that is
// thinner than `turning` can tell.
bool is_anticlockwise(std::span<const Vec2> outline) {
    const auto leftmost = std::ranges::min_element(outline, reads_before);
    const auto i = static_cast<std::size_t>(leftmost - outline.begin());
    const std::size_t count = outline.size();
    return cross(rescaled(outline[i] - outline[(i + count - 1) % count]),
                 rescaled(outline[(i + 1) % count] - outline[i])) < 0;
}

void check_part_count(std::size_t count, std::string_view shape, std::string_view parts) {
    if (count <= Shape::max_parts) return;
    fail(ErrorCode::limit_exceeded,
         fmt::format("{} has {} {}, but the limit is {}", shape, count, parts, Shape::max_parts));
}

}  // namespace

Shape Shape::box(Rect part) {
    Shape shape;
    if (well_formed(part, "box") == unit_square) return shape;
    const auto corners = corners_of(part);
    shape.data_ =
        std::make_shared<ShapeData>(ShapeData{Kind::box, part, {corners.begin(), corners.end()}, {}});
    return shape;
}

Shape Shape::circle() {
    Shape shape;
    shape.data_ = std::make_shared<ShapeData>(ShapeData{Kind::circle, unit_square, {}, {}});
    return shape;
}

Shape Shape::polygon(std::vector<Vec2> points) {
    const ApiCall call;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.front() == points.back()) points.pop_back();
    if (points.size() > max_points) {
        fail(ErrorCode::limit_exceeded,
             fmt::format("polygon has {} points, but the limit is {}", points.size(), max_points));
    }
    if (points.size() < 3) {
        fail(ErrorCode::invalid_argument,
             fmt::format("polygon has no area: it needs at least 3 distinct points, but has {}",
                         points.size()));
    }
    Rect bounds{points.front(), points.front()};
    for (const Vec2 point : points) bounds = merged(bounds, {finite(point, "polygon point"), point});
    finite(bounds.size(), "polygon size");

    std::vector<Vec2> outline = true_corners(std::move(points));
    if (!has_area(outline))
        fail(ErrorCode::invalid_argument, "polygon has no area: its points lie on one line");
    // What is checked is what is kept, so a shape's points, as a save holds them, give that shape again.
    if (is_anticlockwise(outline)) std::reverse(outline.begin() + 1, outline.end());
    check_simple(outline);

    Decomposition inside = decompose(outline);
    Shape shape;
    shape.data_ =
        std::make_shared<ShapeData>(ShapeData{Kind::polygon, bounds, std::move(outline), std::move(inside)});
    return shape;
}

Shape Shape::polyline(std::vector<Vec2> points) {
    const ApiCall call;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2) fail(ErrorCode::invalid_argument, "polyline needs at least 2 distinct points");
    check_part_count(points.size() - 1, "polyline", "segments");
    for (const Vec2 point : points) finite(point, "polyline point");

    std::vector<Rect> boxes;
    for (std::size_t i = 1; i < points.size(); ++i) boxes.push_back(Rect::between(points[i - 1], points[i]));
    BoxTree tree(boxes);
    const Rect bounds = tree.bounds();
    finite(bounds.size(), "polyline size");
    Shape shape;
    shape.data_ = std::make_shared<ShapeData>(
        ShapeData{Kind::polyline, bounds, std::move(points), {}, {}, std::move(tree)});
    return shape;
}

Shape Shape::compound(const std::vector<Shape>& shapes) {
    const ApiCall call;
    if (shapes.empty()) fail(ErrorCode::invalid_argument, "compound needs at least 1 shape");
    if (shapes.size() == 1) return shapes.front();
    std::size_t count = 0;
    for (const Shape& shape : shapes) count += std::max<std::size_t>(shape.parts().size(), 1);
    check_part_count(count, "compound", "parts");

    std::vector<Shape> parts;
    std::vector<Rect> boxes;
    for (const Shape& shape : shapes) {
        for (const Shape& part : shape.kind() == Kind::compound ? shape.parts() : std::span(&shape, 1)) {
            parts.push_back(part);
            boxes.push_back(part.data_ ? part.data_->bounds : unit_square);
        }
    }
    BoxTree tree(boxes);
    const Rect bounds = tree.bounds();
    finite(bounds.size(), "compound size");
    const auto corners = corners_of(bounds);
    Shape shape;
    shape.data_ = std::make_shared<ShapeData>(ShapeData{
        Kind::compound, bounds, {corners.begin(), corners.end()}, {}, std::move(parts), std::move(tree)});
    return shape;
}

Shape::Kind Shape::kind() const {
    return data_ ? data_->kind : Kind::box;
}

std::span<const Vec2> Shape::points() const {
    static const auto whole_box = corners_of(unit_square);
    if (data_) return data_->outline;
    return whole_box;
}

std::span<const Shape> Shape::parts() const {
    if (data_) return data_->parts;
    return {};
}

bool Shape::operator==(const Shape& other) const {
    return data_ == other.data_ || (kind() == other.kind() && std::ranges::equal(points(), other.points()) &&
                                    std::ranges::equal(parts(), other.parts()));
}

Shape detail::mapped_shape(const Shape& shape, FunctionRef<Vec2(Vec2)> map) {
    std::vector<Vec2> points;
    for (const Vec2 point : shape.points()) points.push_back(map(point));
    std::vector<Shape> parts;
    for (const Shape& part : shape.parts()) parts.push_back(mapped_shape(part, map));
    switch (shape.kind()) {
    case Shape::Kind::box: return Shape::box(Rect::between(points[0], points[2]));
    case Shape::Kind::polygon: return Shape::polygon(std::move(points));
    case Shape::Kind::polyline: return Shape::polyline(std::move(points));
    case Shape::Kind::compound: return Shape::compound(parts);
    default: return shape;
    }
}

}  // namespace strata
