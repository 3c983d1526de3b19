#include "render/light/shadow_edges.hpp"

#include "base/scratch.hpp"
#include "geometry/compound.hpp"
#include "geometry/local_shape.hpp"

#include <numbers>

namespace strata::detail {
namespace {

// Shares of the way along an edge.
struct Stretch {
    double from = 0, to = 1;

    bool empty() const { return !(from < to); }
    // Keeps the part in which a linear function, given at the edge's two ends, is not positive.
    void keep_below_zero(double at_start, double at_end) {
        if (at_start > 0 && at_end > 0) {
            to = from;
        } else if (at_start > 0) {
            from = std::max(from, at_start / (at_start - at_end));
        } else if (at_end > 0) {
            to = std::min(to, at_start / (at_start - at_end));
        }
    }
};

void add_circle(Vec2 center, double radius, std::vector<ShadowEdge>& edges) {
    // Its sides stay within a twentieth of a pixel of the circle, up to a radius of 600.
    const int count = static_cast<int>(std::clamp(std::numbers::pi * std::sqrt(radius * 10), 8.0, 256.0));
    const Vec2 step = heading(360.0 / count), first = center + Vec2{radius, 0};
    Vec2 spoke{radius, 0};
    for (int side = 1; side <= count; ++side) {
        const Vec2 from = center + std::exchange(spoke, turn(spoke, step));
        edges.push_back({from, side == count ? first : center + spoke});
    }
}

Stretch part_inside(const ShadowEdge& edge, const Piece& piece) {
    Stretch inside;
    if (piece.radius > 0) {
        const Vec2 way = edge.to - edge.from, offset = piece.corners.front().at - edge.from;
        const double middle = dot(offset, way) / dot(way, way);
        const Vec2 miss = offset - way * middle;
        const double half =
            std::sqrt(std::max(piece.radius * piece.radius - dot(miss, miss), 0.0) / dot(way, way));
        return {std::max(middle - half, 0.0), std::min(middle + half, 1.0)};
    }
    if (piece.corners.size() < 3) return {0, 0};
    for (std::size_t at = 0; at < piece.corners.size() && !inside.empty(); ++at) {
        const Vec2 corner = piece.corners[at].at, side = piece.after(at) - corner;
        inside.keep_below_zero(cross(edge.from - corner, side), cross(edge.to - corner, side));
    }
    return inside;
}

// Appends what is left of `own` once the stretches that are `covered` have been taken out.
void add_uncovered(const ShadowEdge& edge, Stretch own, std::vector<Stretch>& covered,
                   std::vector<ShadowEdge>& edges) {
    std::ranges::sort(covered, {}, &Stretch::from);
    covered.push_back({1, 1});
    for (const Stretch& cover : covered) {
        const double end = std::min(cover.from, own.to);
        if (end > own.from + 1e-9)
            edges.push_back({blend(edge.from, edge.to, own.from), blend(edge.from, edge.to, end)});
        own.from = std::max(own.from, cover.to);
    }
}

// A row of tiles has one long edge, and not one for each tile.
void join_straight_runs(std::vector<ShadowEdge>& edges) {
    const auto start_of = [](const ShadowEdge& edge) { return std::pair(edge.from.x, edge.from.y); };
    std::ranges::sort(edges, {}, start_of);
    Scratch<char> is_joined;
    is_joined.resize(edges.size());
    for (std::size_t at = 0; at < edges.size(); ++at) {
        ShadowEdge& edge = edges[at];
        for (bool has_grown = is_joined[at] == 0; std::exchange(has_grown, false);) {
            for (const ShadowEdge& next :
                 std::ranges::equal_range(edges, std::pair(edge.to.x, edge.to.y), {}, start_of)) {
                char& is_taken = is_joined[static_cast<std::size_t>(&next - edges.data())];
                const Vec2 own = edge.to - edge.from, other = next.to - next.from;
                if (is_taken != 0 || &next == &edge ||
                    !(std::abs(cross(own, other)) < 1e-12 * dot(own, other)))
                    continue;
                edge.to = next.to;
                is_taken = 1;
                has_grown = true;
                break;
            }
        }
    }
    std::size_t kept = 0;
    for (std::size_t at = 0; at < edges.size(); ++at) {
        if (is_joined[at] == 0) edges[kept++] = edges[at];
    }
    edges.resize(kept);
}

}  // namespace

void add_outline(const PlacedShape& shape, Vec2 origin, std::vector<ShadowEdge>& edges) {
    const LocalShape local{shape, origin};
    if (local.is_concave()) {
        for (std::size_t at = 0; at < local.corner_count(); ++at)
            edges.push_back({local.corner(at), local.corner(at + 1)});
        return;
    }
    PieceBuffer buffer;  // NOLINT(*-member-init)
    const Piece piece = local.piece(0, buffer);
    if (piece.radius > 0) return add_circle(piece.corners.front().at, piece.radius, edges);
    if (piece.corners.size() < 2) return;
    for (std::size_t at = 0; at < piece.corners.size(); ++at)
        edges.push_back({piece.corners[at].at, piece.after(at)});
}

void add_outer_edges(const PlacedShape& compound, const PlacedShape& solid, const Rect& block,
                     std::vector<ShadowEdge>& edges) {
    const double hair = 100 * hair_at(block);
    Scratch<ShadowEdge> outline, outer;
    Scratch<PlacedShape> neighbours;
    Scratch<Stretch> covered;
    PieceBuffer buffer;  // NOLINT(*-member-init)
    Parts(compound).each(grown(block, Vec2(hair)), [&](const PlacedShape& part) {
        outline.clear();
        add_outline(part, {}, outline);
        neighbours.clear();
        const Rect near{upper(part.bounds().min, block.min), lower(part.bounds().max, block.max)};
        Parts(solid).each(grown(near, Vec2(3 * hair)), [&](const PlacedShape& other) {
            neighbours.push_back(other);
            return Visit::next;
        });
        for (const ShadowEdge& edge : outline) {
            if (edge.from == edge.to) continue;
            // An edge is in the block that has the solid behind it, and is covered where a part lies before
            // it.
            const Vec2 out = normal_of(edge.from, edge.to) * hair;
            const Vec2 from = edge.from - out, to = edge.to - out;
            Stretch own;
            for (int axis = 0; axis < 2; ++axis) {
                own.keep_below_zero(block.min[axis] - from[axis], block.min[axis] - to[axis]);
                own.keep_below_zero(from[axis] - block.max[axis], to[axis] - block.max[axis]);
            }
            if (own.empty()) continue;
            covered.clear();
            const ShadowEdge before{edge.from + out, edge.to + out};
            for (const PlacedShape& other : neighbours) {
                if (!touch(other.bounds(), Rect::between(before.from, before.to))) continue;
                const LocalShape local{other, {}};
                for (std::size_t at = 0; at < local.piece_count(false); ++at) {
                    const Piece piece = local.piece(at, buffer);
                    // A circle's sides lie inside it, so it must not cover itself.
                    if (piece.radius > 0 && other.bounds() == part.bounds()) continue;
                    if (const Stretch inside = part_inside(before, piece); !inside.empty())
                        covered.push_back(inside);
                }
            }
            add_uncovered(edge, own, covered, outer);
        }
        return Visit::next;
    });
    join_straight_runs(outer);
    edges.insert(edges.end(), outer.begin(), outer.end());
}

}  // namespace strata::detail
