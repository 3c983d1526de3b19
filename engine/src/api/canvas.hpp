// Lets a drawable draw.
#pragma once

#include "base/ids.hpp"

#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>

namespace strata::detail {

class Simulation;
class Sketch;
class Stage;

struct CanvasAccess {
    // Runs the game's code, so the caller keeps the simulation busy.
    static void draw(Stage& stage, Slot slot, Sketch& sketch);
    static void draw(const Simulation& engine, Sketch& sketch, FunctionRef<void(Canvas&)> fn);
};

}  // namespace strata::detail
