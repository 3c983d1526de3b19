#include "geometry/chain_edge.hpp"

namespace strata::detail {
namespace {

void keep_shorter(Penetration& best, const Penetration& candidate, Vec2 preferred) {
    if (candidate.depth < best.depth ||
        (candidate.depth == best.depth && dot(candidate.normal, preferred) > dot(best.normal, preferred))) {
        best = candidate;
    }
}

}  // namespace

ChainEdge::ChainEdge(const LocalShape& body, std::size_t edge, Vec2 offset)
    : ends_{{{body.corner(edge) + offset, false}, {body.corner(edge + 1) + offset, false}}},
      before_(body.corner(edge + body.corner_count() - 1) + offset), after_(body.corner(edge + 2) + offset),
      normal_(normal_of(ends_[0].at, ends_[1].at)) {}

template <class Visit>
void ChainEdge::each_way_out(const Piece& piece, Vec2 offset, const Visit& visit) const {
    const auto offer = [&](Vec2 point, Vec2 normal) {
        visit(Penetration{normal, depth_behind(piece, point - offset, normal)});
    };
    // Round a convex corner, every normal between those of its two edges is the outline's.
    const auto round_corner = [&](Vec2 before, Vec2 corner, Vec2 after) {
        if (turning(before, corner, after) <= 0) return;
        const Vec2 first = normal_of(before, corner);
        const Vec2 last = normal_of(corner, after);
        const auto offer_between = [&](Vec2 normal) {
            if (cross(first, normal) > 0 && cross(normal, last) > 0) offer(corner, normal);
        };
        offer(corner, first);
        offer(corner, last);
        if (piece.radius > 0) offer_between(unit(piece.corners.front().at + offset - corner));
        for (std::size_t i = 0; i < piece.corners.size(); ++i) {
            if (!piece.corners[i].seam) offer_between(normal_of(piece.after(i), piece.corners[i].at));
        }
    };
    offer(ends_[0].at, normal_);
    round_corner(before_, ends_[0].at, ends_[1].at);
    round_corner(ends_[0].at, ends_[1].at, after_);
}

double ChainEdge::gap(const Piece& piece) const {
    const Vec2 along{-normal_.y, normal_.x};
    return -std::min({0.0, detail::way_out(piece, segment()).depth, depth_behind(piece, ends_[1].at, along),
                      depth_behind(piece, ends_[0].at, -along)});
}

Penetration ChainEdge::way_out(const Piece& piece, Vec2 offset, Vec2 preferred) const {
    Penetration best{normal_, infinity};
    each_way_out(piece, offset, [&](const Penetration& way) { keep_shorter(best, way, preferred); });
    return best;
}

Penetration ChainEdge::way_back(const Piece& piece, Vec2 motion) const {
    Penetration best{normal_, infinity};
    each_way_out(piece, {0, 0}, [&](const Penetration& way) {
        if (opposes(way.normal, motion)) keep_shorter(best, way, motion);
    });
    return best;
}

}  // namespace strata::detail
