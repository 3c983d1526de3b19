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
    enum class Kind { box, circle, polygon };

    /// The most points that a polygon may have.
    static constexpr std::size_t max_points = 1024;

    /// The whole box.
    Shape() = default;

    /// A box, which may reach outside the instance. Throws `invalid_argument` if `min` exceeds `max`.
    static Shape box(Rect part = {{0, 0}, {1, 1}});
    /// A centred circle whose diameter is the instance's smaller side.
    static Shape circle();
    /// A polygon of either winding, concave or not. Throws `invalid_argument` if it has no area or
    /// crosses itself, and `limit_exceeded` past `max_points`.
    static Shape polygon(std::vector<Vec2> points);

    /// Box, circle or polygon.
    Kind kind() const;
    /// The corners of a box or polygon, clockwise; empty for a circle.
    std::span<const Vec2> points() const;
    /// Whether this is the default shape, which is the cheapest to test.
    bool is_whole_box() const { return !data_; }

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
