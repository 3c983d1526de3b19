/// @file
/// Drawables that are y-sorted piece by piece.
#pragma once

#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>
#include <strata/math.hpp>

#include <cstdint>
#include <span>

namespace strata {

/// The pieces of a Drawable, such as a tilemap's tiles, each of which takes its own place among the instances
/// of a y-sorted layer. See Drawable::sorted_pieces.
///
/// Coordinates are the drawable's. The functions run in the middle of a frame, and must not change the
/// layout.
class SortedPieces {
public:
    /// Takes the point that a piece is sorted by, which lies within the drawable's bounds, and any number by
    /// which `draw_pieces` will know it.
    using PieceVisitor = FunctionRef<void(Vec2 foot, std::uint64_t piece)>;

    /// Calls `fn` for at least the pieces that show in a region. Of two that are level, the later is in
    /// front.
    virtual void each_piece(const Rect& region, PieceVisitor fn) const = 0;
    /// The same for what a canvas can see, for pieces that depend on how large they are shown. The engine
    /// calls this one, which by default calls `each_piece` with the canvas's `view_bounds`.
    virtual void each_piece_on(const Canvas& canvas, PieceVisitor fn) const;
    /// Emits some of those, in the order given.
    virtual void draw_pieces(Canvas& canvas, std::span<const std::uint64_t> pieces) const = 0;

protected:
    ~SortedPieces() = default;
};

}  // namespace strata
