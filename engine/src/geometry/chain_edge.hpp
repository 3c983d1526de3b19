// The outline of a concave body, edge by edge. Pieces tell when two bodies meet, but their seams are no
// surfaces, so normals come from here.
#pragma once

#include "geometry/local_shape.hpp"

namespace strata::detail {

// One edge of an outline, which knows its neighbours.
class ChainEdge {
public:
    ChainEdge(const LocalShape& body, std::size_t edge, Vec2 offset);

    Vec2 normal() const { return normal_; }
    // Valid while this surface is.
    Piece segment() const { return {ends_, 0, Rect::between(ends_[0].at, ends_[1].at)}; }

    // A lower bound on the distance to a piece; 0 if they touch.
    double gap(const Piece& piece) const;

    // The shortest move that takes a piece, shifted by `offset`, to the front of this edge or round one of
    // its convex ends. Of equally short moves it is the one most along `preferred`.
    Penetration way_out(const Piece& piece, Vec2 offset, Vec2 preferred) const;

    // The same among the moves against a motion, which must oppose `normal`.
    Penetration way_back(const Piece& piece, Vec2 motion) const;

private:
    template <class Visit> void each_way_out(const Piece& piece, Vec2 offset, const Visit& visit) const;

    std::array<Corner, 2> ends_;
    Vec2 before_;  // the corners beyond the ends
    Vec2 after_;
    Vec2 normal_;
};

}  // namespace strata::detail
