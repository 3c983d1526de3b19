// Shapes as convex pieces, in coordinates near the place where two of them meet.
#pragma once

#include "geometry/convex.hpp"
#include "geometry/placed_shape.hpp"

#include <array>

namespace strata::detail {

// Room on the stack for one piece. Declare it without an initialiser.
using PieceBuffer = std::array<Corner, Shape::max_points>;

// A shape relative to a nearby origin, which keeps a far-away test as precise as one at (0, 0).
class LocalShape {
public:
    LocalShape(const PlacedShape& placed, Vec2 origin) : placed_(placed), origin_(origin) {}

    Rect bounds() const { return shifted(placed_.bounds_, -origin_); }
    bool is_concave() const;
    bool is_line() const { return placed_.is_line(); }
    // Whether it may be a point or a segment, and so needs the other body's seams patched.
    bool is_thin() const;

    std::size_t piece_count(bool with_patches) const;
    Piece piece(std::size_t index, PieceBuffer& buffer) const;

    // The clockwise outline of a polygon. The index wraps around.
    std::size_t corner_count() const;
    Vec2 corner(std::size_t index) const;

private:
    Vec2 place(Vec2 fraction) const;
    bool is_mirrored() const { return (placed_.pose_.extent.x < 0) != (placed_.pose_.extent.y < 0); }
    std::size_t place_box(PieceBuffer& buffer) const;
    std::size_t place_polygon(std::size_t index, PieceBuffer& buffer) const;

    const PlacedShape& placed_;
    Vec2 origin_;
};

// Two bodies around one origin. If their bounds overlap, the origin is the same in either order.
struct ShapePair {
    ShapePair(const PlacedShape& first, const PlacedShape& second);

    Vec2 origin;
    LocalShape a;
    LocalShape b;
};

// The box that a box covers along a motion.
inline Rect swept(const Rect& rect, Vec2 motion) {
    return merged(rect, shifted(rect, motion));
}

// Visits the pairs of pieces that may meet while `a` goes from `start` to `end` away from its place, until
// `visit` returns false. Returns whether it never did.
template <class Visit>
bool each_pair(const LocalShape& a, const LocalShape& b, Vec2 start, Vec2 end, const Visit& visit) {
    PieceBuffer a_buffer;
    PieceBuffer b_buffer;
    const std::size_t a_count = a.piece_count(a.is_concave() && b.is_thin());
    const std::size_t b_count = b.piece_count(b.is_concave() && a.is_thin());
    for (std::size_t i = 0; i < a_count; ++i) {
        const Piece first = a.piece(i, a_buffer);
        const Rect reach = merged(shifted(first.bounds, start), shifted(first.bounds, end));
        if (a_count > 1 && b_count > 1 && !touch(reach, b.bounds())) continue;
        for (std::size_t j = 0; j < b_count; ++j) {
            const Piece second = b.piece(j, b_buffer);
            if (touch(reach, second.bounds) && !visit(first, second)) return false;
        }
    }
    return true;
}

}  // namespace strata::detail
