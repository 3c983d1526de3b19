// Lets a drawable draw.
#pragma once

#include "render/view_batcher.hpp"

#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>

#include <span>

namespace strata::detail {

class EngineState;
class CanvasBatcher;
class LayoutState;

struct CanvasAccess {
    static CanvasBatcher& batcher(const Canvas& canvas);
    // Calls `fn` with a canvas for the drawable in a slot.
    static void lend(LayoutState& layout_state, Slot slot, CanvasBatcher& canvas_batcher,
                     FunctionRef<void(Canvas&)> fn);
    static void draw(const EngineState& engine, CanvasBatcher& canvas_batcher, FunctionRef<void(Canvas&)> fn);
};

// Runs the game's code, so its user keeps the engine busy.
class LayoutDrawables final : public DrawableCalls {
public:
    explicit LayoutDrawables(LayoutState& layout_state) : layout_state_(layout_state) {}

    void draw(Slot slot, CanvasBatcher& canvas_batcher, std::span<const std::uint64_t> pieces) const override;
    void each_piece(Slot slot, CanvasBatcher& canvas_batcher, SortedPieces::PieceVisitor fn) const override;

private:
    LayoutState& layout_state_;
};

}  // namespace strata::detail
