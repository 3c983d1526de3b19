// Fills an area with copies of an image.
//
// Small images are repeated on the atlas page, and tiny copies are drawn from reduced ones, so that each quad
// covers many pixels at any zoom.
#pragma once

#include "render/canvas_batcher.hpp"

namespace strata::detail {

// `part` names the pixels to repeat, of which one copy lies at `tile`. `area` may be infinite.
void draw_tiled(CanvasBatcher& canvas_batcher, ImageId image, ImageVariant part, const Rect& area,
                const Rect& tile, Color tint);

}  // namespace strata::detail
