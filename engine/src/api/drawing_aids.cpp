#include "api/drawing_aids.hpp"

#include "api/access.hpp"
#include "api/canvas.hpp"
#include "render/canvas_batcher.hpp"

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

void shine(Canvas& canvas, Instance instance, const LightDef& def) {
    if (instance) CanvasAccess::batcher(canvas).light(Access::key(instance), def);
}

bool has_pixels(const Image& image) {
    return !Access::engine_of(image).images().is_target(Access::index(image));
}

std::uint64_t pixel_version(const Image& image) {
    const ImageStore& images = Access::engine_of(image).images();
    const ImageId id = Access::index(image);
    const ImageEdits* edits = images.edits(id);
    return images.revision(id) + (edits == nullptr ? 0 : edits->latest() << 32);
}

Image make_cache_image(Engine& engine, glm::ivec2 size) {
    Image image = engine.make_image(size, std::vector(pixel_count(size), Color{0, 0, 0, 0}));
    Access::engine_state(engine).images().mark_as_cache(Access::index(image));
    return image;
}

}  // namespace strata::detail
