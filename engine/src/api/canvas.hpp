// Lets a drawable draw.
#pragma once

#include "base/ids.hpp"

#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>

namespace strata::detail {

class EngineState;
class CanvasBatcher;
class LayoutState;

struct CanvasAccess {
    // Runs the game's code, so the caller keeps the engine busy.
    static void draw(LayoutState& layout_state, Slot slot, CanvasBatcher& canvas_batcher);
    static void draw(const EngineState& engine, CanvasBatcher& canvas_batcher, FunctionRef<void(Canvas&)> fn);
};

}  // namespace strata::detail
