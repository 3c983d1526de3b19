#pragma once

#include "debug/frame_meter.hpp"

#include <strata/debug_overlay.hpp>
#include <strata/text.hpp>

namespace strata::detail {

// Draws the overlay's figures, at a whole number of pixels to the font's. `pen` lends its memory to each
// label.
void draw_debug_panel(Canvas& canvas, Rect screen, Engine& engine, const FrameMeter& meter, DebugParts parts,
                      Text& pen);

}  // namespace strata::detail
