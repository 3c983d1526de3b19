#include "api/drawing_aids.hpp"

#include "api/access.hpp"
#include "api/canvas.hpp"
#include "base/scope_guard.hpp"
#include "render/canvas_batcher.hpp"
#include "render/pixel_snap.hpp"

namespace strata::detail {

void each_shape_near(Layer layer, const Rect& region, FunctionRef<void(Instance)> fn) {
    LayoutState& layout_state = Access::layout_state(layer);
    Scratch<Slot> found;
    layout_state.world.draw_index.list_shapes(Access::index(layer), region, ShapeUse::colliding, found);
    for (const Slot slot : found) fn(Access::instance(layout_state, layout_state.world.data(slot).key));
}

Vec2 pixel_scale(const Canvas& canvas) {
    return CanvasAccess::batcher(canvas).scale();
}

std::optional<Vec2> nearest_output_pixel(const Canvas& canvas, Vec2 point) {
    const Affine& to_pixels = CanvasAccess::batcher(canvas).to_pixels();
    if (to_pixels.across.y != 0) return std::nullopt;
    return to_pixels.back(whole_pixels(to_pixels(point)));
}

void draw_unsnapped(Canvas& canvas, const Image& image, const Rect& rect, const ImageStyle& style) {
    CanvasBatcher& batcher = CanvasAccess::batcher(canvas);
    const ScopeGuard restore([&batcher, snapped = batcher.set_snaps(false)] { batcher.set_snaps(snapped); });
    canvas.draw_image(image, rect, style);
}

double layout_time(const Canvas& canvas) {
    return CanvasAccess::batcher(canvas).time;
}

void shine(Canvas& canvas, Instance instance, const LightDef& def) {
    if (instance) CanvasAccess::batcher(canvas).light(Access::key(instance), def);
}

bool has_pixels(const Image& image) {
    return !Access::engine_of(image).images().is_target(Access::index(image));
}

bool is_cut_from(const Image& part, const Image& sheet) {
    const ImageStore& images = Access::engine_of(part).images();
    const ImageId inner = Access::index(part), outer = Access::index(sheet);
    const auto box = [&](ImageId id) { return Rect{images.corner(id), images.corner(id) + images.size(id)}; };
    return images.picture(inner) == images.picture(outer) && box(inner) != box(outer) &&
           merged(box(inner), box(outer)) == box(outer);
}

std::uint64_t pixel_version(const Image& image) {
    const ImageStore& images = Access::engine_of(image).images();
    const ImageId id = Access::index(image);
    const ImageEdits* edits = images.edits(id);
    return images.revision(id) + (edits == nullptr ? 0 : edits->latest() << 32);
}

Image make_cache_image(Engine& engine, glm::ivec2 size) {
    return make_cache_image(engine, size, std::vector(pixel_count(size), Color{0, 0, 0, 0}), {});
}

Image make_cache_image(Engine& engine, glm::ivec2 size, std::span<const Color> pixels, const ImageDef& def) {
    Image image = engine.make_image(size, pixels, def);
    Access::engine_state(engine).images().mark_as_cache(Access::index(image));
    return image;
}

}  // namespace strata::detail
