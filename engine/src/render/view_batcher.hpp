// Walks the instances that a view shows, back to front, and hands them to a Batcher.
#pragma once

#include "render/batcher.hpp"
#include "render/screen_fit.hpp"

#include <strata/sorted_pieces.hpp>

namespace strata::detail {

class CanvasBatcher;
class World;
struct Projection;
struct Shot;
struct ViewSpec;

LayerToPixels layer_to_target(const Projection& seen, const ScreenFit& fit);
// Before any snapping.
LayerToPixels layer_to_shot(const World& world, LayerIndex layer, const ViewSpec& view, const Shot& shot);

// Calls the drawable in a slot. This is a game's code, which may change the world although it should not.
class DrawableCalls {
public:
    // Has it draw those of its sorted pieces, or all of itself if there are none.
    virtual void draw(Slot slot, CanvasBatcher& canvas, std::span<const std::uint64_t> pieces) const = 0;
    virtual void each_piece(Slot slot, CanvasBatcher& canvas, SortedPieces::PieceVisitor fn) const = 0;

protected:
    ~DrawableCalls() = default;
};

// How and when a view's picture is taken.
struct Shot {
    ScreenFit fit;
    PixelRect area;    // the part of the target to fill
    double share = 1;  // how far between two ticks
    double time = 0;   // the layout's, at that share
};

void batch_view(World& world, const ViewSpec& view, const Shot& shot, Batcher& batcher,
                const DrawableCalls& drawables);

}  // namespace strata::detail
