#include "geometry/line_cast.hpp"

#include "geometry/compound.hpp"
#include "geometry/local_shape.hpp"

namespace strata::detail {
namespace {

// Where a shape that starts more than `least_gap` from a line comes within `margin` of crossing it.
std::optional<Impact> line_crossing(const PlacedShape& moving, Vec2 motion, const PlacedShape& line,
                                    double least_gap, double margin) {
    const ShapePair bodies(moving, line);
    if (!bodies.a.is_thin()) return std::nullopt;
    PieceBuffer moving_buffer;
    PieceBuffer line_buffer;
    const Piece piece = bodies.a.piece(0, moving_buffer);
    const Piece segment = bodies.b.piece(0, line_buffer);
    const Vec2 start = segment.corners[0].at;
    const Vec2 end = segment.corners[1].at;
    const double hair = hair_at(merged(moving.bounds(), line.bounds()));

    Vec2 normal = normal_of(start, end);
    if (!opposes(normal, motion)) normal = opposite(normal);
    const double gap = -depth_behind(piece, start, normal);
    const double width = depth_behind(piece, start, -normal) - gap;
    if (!opposes(normal, motion) || gap <= least_gap || width > hair) return std::nullopt;
    const double rate = -dot(normal, motion);
    const double fraction = std::max(0.0, gap - margin) / rate;
    if (fraction >= 1) return std::nullopt;

    // The ends count, or the joint of two lines would be a gap.
    const auto is_beyond = [&](Vec2 tip, Vec2 outwards) {
        return depth_behind(piece, tip - motion * fraction, outwards) < -hair &&
               depth_behind(piece, tip - motion * (gap / rate), outwards) < -hair;
    };
    const Vec2 along = unit(end - start);
    if (is_beyond(end, along) || is_beyond(start, -along)) return std::nullopt;
    return Impact{fraction, normal};
}

}  // namespace

std::optional<Impact> line_raycast(const PlacedShape& line, Vec2 from, Vec2 motion) {
    return line_crossing(PlacedShape::box({from, from}), motion, line, hair_at({from, from}), 0);
}

std::optional<Impact> line_sweep(const PlacedShape& moving, Vec2 motion, const PlacedShape& line) {
    return line_crossing(moving, motion, line, 0, 16 * hair_at(moving.bounds()));
}

}  // namespace strata::detail
