// Cuts shapes and lines into pieces that abut, so that a translucent one is mixed in once at every pixel.
#pragma once

#include "render/canvas_batcher.hpp"

namespace strata::detail {

// The outline lies inside the edge, and the fill inside that.
void draw_rect(CanvasBatcher& canvas_batcher, const Rect& rect, Color fill, Color outline, double width);
void draw_ellipse(CanvasBatcher& canvas_batcher, Vec2 center, Vec2 radii, Color fill, Color outline,
                  double width);

void draw_convex(CanvasBatcher& canvas_batcher, std::span<const Vec2> points, Color color);
void draw_polyline(CanvasBatcher& canvas_batcher, std::span<const Vec2> points, double width, Color color,
                   bool closed);

}  // namespace strata::detail
