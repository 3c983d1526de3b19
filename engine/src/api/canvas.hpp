// Lets a drawable draw.
#pragma once

#include "base/ids.hpp"

namespace strata::detail {

class Sketch;
class Stage;

struct CanvasAccess {
    // Runs the game's code, so the caller keeps the simulation busy.
    static void draw(Stage& stage, Slot slot, Sketch& sketch);
};

}  // namespace strata::detail
