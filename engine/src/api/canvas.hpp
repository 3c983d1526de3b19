// Lets a drawable draw.
#pragma once

#include "base/ids.hpp"

#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>

#include <span>

namespace strata::detail {

class EngineState;
class CanvasBatcher;
class LayoutState;

struct CanvasAccess {
    // Runs the game's code, so the caller keeps the engine busy. With no pieces, the whole drawable draws.
    static void draw(LayoutState& layout_state, Slot slot, CanvasBatcher& canvas_batcher,
                     std::span<const std::uint64_t> pieces);
    static void draw(const EngineState& engine, CanvasBatcher& canvas_batcher, FunctionRef<void(Canvas&)> fn);
};

}  // namespace strata::detail
