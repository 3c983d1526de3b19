#include "geometry/cast.hpp"

#include "geometry/chain_edge.hpp"
#include "geometry/compound.hpp"
#include "geometry/line_cast.hpp"
#include "geometry/overlap.hpp"

#include <strata/portable_math.hpp>

namespace strata::detail {
namespace {

// Whether a motion deepens the overlap of two boxes, which it does if it opposes every shortest way out.
std::optional<Impact> deepening(const Rect& moving, Vec2 motion, const Rect& obstacle) {
    const Vec2 back = moving.max - obstacle.min;
    const Vec2 on = obstacle.max - moving.min;
    const double least = std::min({back.x, back.y, on.x, on.y});
    std::optional<Impact> impact;
    for (const Penetration way : {Penetration{{-1, 0}, back.x}, Penetration{{1, 0}, on.x},
                                  Penetration{{0, -1}, back.y}, Penetration{{0, 1}, on.y}}) {
        if (way.depth != least) continue;
        const double rate = dot(way.normal, motion);
        if (rate >= 0) return std::nullopt;
        if (!impact || rate >= dot(impact->normal, motion)) impact = Impact{0, way.normal};
    }
    return impact;
}

// For boxes that do not overlap at the start.
std::optional<Impact> box_entry(const Rect& moving, Vec2 motion, const Rect& obstacle) {
    // They overlap while the displacement is strictly between these.
    const Vec2 low = obstacle.min - moving.max;
    const Vec2 high = obstacle.max - moving.min;
    const Rect path = Rect::between({0, 0}, motion);
    if (!path.overlaps({low, high})) return std::nullopt;

    Vec2 enter{-infinity, -infinity};
    double exit = infinity;
    for (const int axis : {0, 1}) {
        if (motion[axis] == 0) continue;
        enter[axis] = (motion[axis] > 0 ? low : high)[axis] / motion[axis];
        exit = std::min(exit, (motion[axis] > 0 ? high : low)[axis] / motion[axis]);
    }
    const bool sideways = enter.x == enter.y ? std::abs(motion.x) < std::abs(motion.y) : enter.x > enter.y;
    const int axis = sideways ? 0 : 1;
    if (!(enter[axis] < exit && enter[axis] < 1)) return std::nullopt;
    Impact impact{std::max(0.0, enter[axis]), {0, 0}};
    impact.normal[axis] = motion[axis] > 0 ? -1 : 1;
    return impact;
}

std::optional<Impact> deepening(const Piece& moving, Vec2 motion, const Piece& obstacle) {
    const Vec2 normal = way_out(moving, obstacle, rescaled(motion)).normal;
    if (!opposes(normal, motion)) return std::nullopt;
    return Impact{0, normal};
}

std::optional<Impact> piece_impact(const Piece& moving, Vec2 motion, const Piece& obstacle) {
    const std::optional<OverlapInterval> through = passage(moving, motion, obstacle);
    if (!through || through->enter >= 1 || through->exit <= 0) return std::nullopt;
    if (through->enter < 0) return deepening(moving, motion, obstacle);
    return Impact{through->enter + 0.0, through->normal};
}

// The normal of the outline where `other`, having come a fraction of a motion, touches a concave body.
std::optional<Vec2> outline_normal(const LocalShape& other, Vec2 motion, double fraction,
                                   const LocalShape& concave) {
    std::optional<Vec2> normal;
    double least_error = infinity;
    PieceBuffer buffer;
    for (std::size_t i = 0; i < other.piece_count(false); ++i) {
        const Piece piece = other.piece(i, buffer);
        for (std::size_t edge = 0; edge < concave.corner_count(); ++edge) {
            const ChainEdge surface(concave, edge, motion * -fraction);
            if (!opposes(surface.normal(), motion)) continue;
            if (!touch(grown(piece.bounds, Vec2{least_error}), surface.segment().bounds)) continue;
            const Penetration way = surface.way_back(piece, motion);
            const double error = std::abs(way.depth) + surface.gap(piece);
            if (error < least_error) {
                least_error = error;
                normal = way.normal;
            }
        }
    }
    return normal;
}

// For convex bodies, and for concave ones that do not overlap at the start.
std::optional<Impact> first_impact(const ShapePair& bodies, Vec2 motion) {
    std::optional<Impact> first;
    each_pair(bodies.a, bodies.b, {0, 0}, motion, [&](const Piece& a, const Piece& b) {
        if (const std::optional<Impact> impact = piece_impact(a, motion, b))
            keep_earlier(first, *impact, motion);
        return true;
    });
    if (!first) return std::nullopt;
    if (bodies.b.is_concave()) {
        if (const auto normal = outline_normal(bodies.a, motion, first->fraction, bodies.b))
            first->normal = *normal;
    } else if (bodies.a.is_concave()) {
        if (const auto normal = outline_normal(bodies.b, -motion, first->fraction, bodies.a)) {
            first->normal = opposite(*normal);
        }
    }
    return first;
}

struct OutlineImpact {
    std::optional<Impact> first;
    bool starts_across = false;  // whether the outline passes through the other body at the start
};

// For a body that starts in a concave one. It crosses seams freely; an edge stops it when the two meet and
// the motion leads further behind that edge.
OutlineImpact outline_impact(const LocalShape& other, Vec2 motion, const LocalShape& concave) {
    OutlineImpact result;
    PieceBuffer buffer;
    for (std::size_t i = 0; i < other.piece_count(false); ++i) {
        const Piece piece = other.piece(i, buffer);
        const Rect reach = swept(piece.bounds, motion);
        for (std::size_t edge = 0; edge < concave.corner_count(); ++edge) {
            if (!touch(reach, Rect::between(concave.corner(edge), concave.corner(edge + 1)))) continue;
            const ChainEdge surface(concave, edge, {0, 0});
            const std::optional<OverlapInterval> through = passage(piece, motion, surface.segment());
            if (!through || through->enter >= 1 || through->exit <= 0) continue;
            result.starts_across = result.starts_across || through->enter < 0;
            if (!opposes(surface.normal(), motion)) continue;
            const double fraction = std::max(0.0, through->enter);
            const Vec2 normal = surface.way_out(piece, motion * fraction, rescaled(motion)).normal;
            if (opposes(normal, motion)) keep_earlier(result.first, {fraction, normal}, motion);
        }
    }
    return result;
}

// The share of a ray, at least 1 if that is all of it, until it leaves the shape in which it starts.
double share_inside(const PlacedShape& placed, Vec2 from, Vec2 motion) {
    // With a little breadth, so that a seam does not let it out.
    const Rect point{from, from};
    const PlacedShape speck = PlacedShape::box(grown(point, Vec2(hair_at(point))));
    if (placed.is_compound())
        return distance_to_clear(speck, unit(motion), placed, length(motion)) / length(motion);

    const ShapePair bodies(speck, placed);
    if (!bodies.b.is_concave()) return 1;
    double exit = 1;
    PieceBuffer buffer;
    const Piece piece = bodies.a.piece(0, buffer);
    for (std::size_t edge = 0; edge < bodies.b.corner_count(); ++edge) {
        const ChainEdge surface(bodies.b, edge, {0, 0});
        if (!opposes(surface.normal(), -motion)) continue;
        const std::optional<OverlapInterval> through = passage(piece, motion, surface.segment());
        if (through && through->exit > 0) exit = std::min(exit, through->exit);
    }
    return exit;
}

}  // namespace

void keep_earlier(std::optional<Impact>& first, const Impact& impact, Vec2 motion) {
    if (!first || impact.fraction < first->fraction ||
        (impact.fraction == first->fraction && dot(impact.normal, motion) > dot(first->normal, motion))) {
        first = impact;
    }
}

std::optional<Impact> raycast(const PlacedShape& placed, Vec2 from, Vec2 motion) {
    const Rect start{from, from};
    if (motion == Vec2{0, 0} || !touch(swept(start, motion), placed.bounds())) return std::nullopt;
    if (contains(placed, from)) {
        // A ray that bounces may start a rounding error inside, and must still meet the rest of the shape.
        if (placed.is_upright_box()) return std::nullopt;
        const double head_start = (1e-7 + 1e-13 * longer_side(from)) / length(motion);
        if (head_start >= 1) return std::nullopt;
        const double skipped =
            head_start +
            (contains(placed, from + motion * head_start) ? share_inside(placed, from, motion) : 0);
        if (!(skipped < 1)) return std::nullopt;
        std::optional<Impact> impact = raycast(placed, from + motion * skipped, motion * (1 - skipped));
        if (impact) impact->fraction = portable::lerp(skipped, 1.0, impact->fraction);
        return impact;
    }
    if (placed.is_upright_box()) return box_entry(start, motion, placed.bounds());
    if (placed.is_compound()) return compound_raycast(placed, from, motion);
    if (placed.is_line()) return line_raycast(placed, from, motion);
    const PlacedShape point = PlacedShape::box(start);
    return first_impact({point, placed}, motion);
}

std::optional<Impact> sweep(const PlacedShape& moving, Vec2 motion, const PlacedShape& obstacle) {
    const Rect& from = moving.bounds();
    if (motion == Vec2{0, 0} || !touch(swept(from, motion), obstacle.bounds())) return std::nullopt;
    if (moving.is_upright_box() && obstacle.is_upright_box()) {
        if (from.overlaps(obstacle.bounds())) return deepening(from, motion, obstacle.bounds());
        return box_entry(from, motion, obstacle.bounds());
    }
    if (moving.is_compound() || obstacle.is_compound()) return compound_sweep(moving, motion, obstacle);
    if (obstacle.is_line()) {
        if (const std::optional<Impact> crossing = line_sweep(moving, motion, obstacle)) return crossing;
    }

    const ShapePair bodies(moving, obstacle);
    const bool concave = bodies.a.is_concave() || bodies.b.is_concave();
    if (!concave || !overlaps(moving, obstacle)) return first_impact(bodies, motion);

    const bool reversed = !bodies.b.is_concave();
    auto [first, starts_across] =
        reversed ? outline_impact(bodies.b, -motion, bodies.a) : outline_impact(bodies.a, motion, bodies.b);
    if (first && reversed) first->normal = opposite(first->normal);
    if (starts_across) return first;
    const std::optional<Penetration> buried = penetration(moving, obstacle);
    if (buried && opposes(buried->normal, motion)) return Impact{0, buried->normal};
    return first;
}

}  // namespace strata::detail
