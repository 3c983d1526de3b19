// What the built-in drawables and the overlay need beyond the public API, mostly to cost only what is on
// screen.
#pragma once

#include <strata/canvas.hpp>
#include <strata/function_ref.hpp>
#include <strata/image.hpp>
#include <strata/layer.hpp>
#include <strata/light_def.hpp>

namespace strata::detail {

// For at least the instances that collide and whose shapes are drawn within a region, hidden or not.
void each_shape_near(Layer layer, const Rect& region, FunctionRef<void(Instance)> fn);

// Pixels of the output for a unit along each of the canvas's axes.
Vec2 pixel_scale(const Canvas& canvas);
// The nearest corner of a pixel of the output. Nothing if the canvas is turned.
std::optional<Vec2> nearest_output_pixel(const Canvas& canvas, Vec2 point);
// Draws an image where it is told to, even on a layer that snaps to its own, coarser pixels.
void draw_unsnapped(Canvas& canvas, const Image& image, const Rect& rect, const ImageStyle& style);
// Layout::time of the layout that is being drawn.
double layout_time(const Canvas& canvas);

// Has an instance light the view that a canvas belongs to.
void shine(Canvas& canvas, Instance instance, const LightDef& def);

// False for a target.
bool has_pixels(const Image& image);
// Whether one image is a smaller region of another.
bool is_cut_from(const Image& part, const Image& sheet);
// Differs whenever the image's pixels may.
std::uint64_t pixel_version(const Image& image);
// A transparent image that is worked out from the game, and so is in no save however its pixels are set.
Image make_cache_image(Engine& engine, glm::ivec2 size);
// The same with its first pixels.
Image make_cache_image(Engine& engine, glm::ivec2 size, std::span<const Color> pixels, const ImageDef& def);

}  // namespace strata::detail
