/// @file
/// Collision shapes.
#pragma once

#include <strata/fwd.hpp>
#include <strata/math.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace strata {

namespace detail {
struct ShapeData;
class PlacedShape;
}  // namespace detail

/// The part of an instance that collides. It follows the instance's size, scale, flips and angle.
///
/// Coordinates are fractions of the instance's size: (0,0) is its top-left corner and (1,1) its
/// bottom-right. A shape never changes, and copies share their data.
class Shape {
public:
    /// Which function made a shape.
    enum class Kind { box, circle, polygon, polyline, compound };

    /// The most points that a polygon may have.
    static constexpr std::size_t max_points = 1024;
    /// The most segments in a polyline, and the most parts in a compound.
    static constexpr std::size_t max_parts = 65536;

    /// The whole box.
    Shape() = default;

    /// A box, which may reach outside the instance. Throws `invalid_argument` if `min` exceeds `max`.
    static Shape box(Rect part = {{0, 0}, {1, 1}});
    /// A centred circle whose diameter is the instance's smaller side.
    static Shape circle();
    /// A polygon of either winding, concave or not. Throws `invalid_argument` if it has no area or
    /// crosses itself, and `limit_exceeded` past `max_points`.
    static Shape polygon(std::vector<Vec2> points);
    /// Straight lines from each point to the next. They have no width and no inside, and stop rays and sweeps
    /// from both sides. Throws `invalid_argument` without two distinct points, and `limit_exceeded` past
    /// `max_parts`.
    static Shape polyline(std::vector<Vec2> points);
    /// Several shapes as one. They may overlap, and those that abut have no seam. Compounds among them give
    /// their parts, and a single shape gives itself. Throws `invalid_argument` for none, and `limit_exceeded`
    /// past `max_parts`.
    static Shape compound(const std::vector<Shape>& shapes);

    /// Which of these it is.
    Kind kind() const;
    /// The corners of a box or polygon, clockwise, or the points of a polyline. A circle has none, and a
    /// compound has the corners of a box around its parts.
    std::span<const Vec2> points() const;
    /// The shapes of a compound; empty for any other.
    std::span<const Shape> parts() const;
    /// Whether this is the default shape, which is the cheapest to test.
    bool is_whole_box() const { return !data_; }

    /// Whether they have the same kind, points and parts.
    bool operator==(const Shape& other) const;

private:
    friend class Archive;
    friend class detail::PlacedShape;

    std::shared_ptr<const detail::ShapeData> data_;
};

/// How deep one shape is in another.
struct Penetration {
    Vec2 normal{};     ///< The way out, of unit length.
    double depth = 0;  ///< In pixels. Moving by `normal * depth` leaves the two touching.
};

}  // namespace strata
