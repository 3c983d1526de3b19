/// @file
/// Points and rectangles.
///
/// Units are pixels, seconds and clockwise degrees, and y points down. "Screen" means pixels of the
/// design viewport, or what Scaling::expand makes of it. "World" means the coordinates of a layer with
/// default parallax, scale and angle.
#pragma once

#include <glm/vec2.hpp>

#include <type_traits>

namespace strata {

namespace detail {

/// Whether a GLM vector is named, laid out and passed as with GLM's default settings. Swizzles that are data
/// members would move it into other registers.
template <class Vector, class T>
inline constexpr bool is_plain_vector =
    std::is_same_v<Vector, glm::vec<2, T, glm::packed_highp>> && std::is_same_v<glm::length_t, int> &&
    std::is_trivially_default_constructible_v<Vector> && std::is_trivially_copyable_v<Vector> &&
    sizeof(Vector) == 2 * sizeof(T) && !requires(Vector vector) { sizeof(vector.yx); };

static_assert(
    is_plain_vector<glm::dvec2, double> && is_plain_vector<glm::ivec2, int> &&
        is_plain_vector<glm::bvec2, bool>,
    "Strata cannot be used with a GLM setting that changes how vectors are laid out or passed. Remove "
    "GLM_FORCE_CTOR_INIT, GLM_FORCE_DEFAULT_ALIGNED_GENTYPES, GLM_FORCE_SIZE_T_LENGTH, "
    "GLM_FORCE_CXX98, GLM_FORCE_CXX03 or GLM_FORCE_SWIZZLE from the whole program.");

}  // namespace detail

/// A point, size or displacement. Doubles keep a far-away place as precise as the origin.
using Vec2 = glm::dvec2;

/// An upright rectangle.
struct Rect {
    Vec2 min{};  ///< The top-left corner.
    Vec2 max{};  ///< The bottom-right corner.

    /// The rectangle with two opposite corners, in any order.
    static Rect between(Vec2 a, Vec2 b) {
        return {{b.x < a.x ? b.x : a.x, b.y < a.y ? b.y : a.y},
                {b.x < a.x ? a.x : b.x, b.y < a.y ? a.y : b.y}};
    }
    /// The rectangle of a size around a centre.
    static Rect around(Vec2 center, Vec2 size) { return {center - size * 0.5, center + size * 0.5}; }

    /// Width and height.
    Vec2 size() const { return max - min; }
    /// The middle.
    Vec2 center() const { return min * 0.5 + max * 0.5; }
    /// Whether a point lies inside, and not merely on an edge.
    bool contains(Vec2 point) const { return overlaps({point, point}); }
    /// Whether the two reach into each other. Touching is not overlapping.
    bool overlaps(const Rect& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
    }

    bool operator==(const Rect&) const = default;
};

/// The unit vector from one point towards another; zero for equal points.
Vec2 direction(Vec2 from, Vec2 to);

/// The unit vector at an angle: 0 points right, 90 down. Exact at quarter turns.
Vec2 heading(double degrees);

/// The angle of a vector, in (-180, 180]; 0 for the zero vector.
double angle_of(Vec2 vector);

/// A vector turned clockwise.
Vec2 rotated(Vec2 vector, double degrees);

}  // namespace strata
