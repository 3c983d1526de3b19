// Engine::render_image, which composes a frame for a painter that needs no window.
#include "api/access.hpp"
#include "base/check.hpp"
#include "base/scope_guard.hpp"
#include "frame/frame_composer.hpp"
#include "render/raster_painter.hpp"

namespace strata {

using namespace detail;

namespace {

class ImagePainter final : public RasterPainter {
public:
    ImagePainter(int page_side, glm::ivec2 size)
        : RasterPainter(page_side), image{size, std::vector(pixel_count(size), Color{0, 0, 0, 0})} {}

    Bitmap image;

private:
    void read_surface(const PixelRect& area, Bitmap& pixels) override {
        pixels.resize(area.size);
        for (int y = 0; y < area.size.y; ++y)
            std::copy_n(image.row(area.corner.y + y) + area.corner.x, area.size.x, pixels.row(y));
    }
    void write_surface(const PixelRect& area, const Bitmap& pixels) override {
        for (int y = 0; y < area.size.y; ++y)
            std::copy_n(pixels.row(y), area.size.x, image.row(area.corner.y + y) + area.corner.x);
    }
};

Bitmap render_bitmap(LayoutState& layout, const ViewSpec& view, glm::ivec2 size) {
    const DrawScope drawing{layout.engine_state};
    const auto stats = restore_on_exit(layout.world.stats);
    const auto timings = restore_on_exit(layout.world.timings);
    FrameComposer composer{layout.engine_state, 2048};
    ImagePainter painter{composer.page_side(), size};
    const PixelRect all{{}, size};
    const RenderSurface surface{all, all, {size, all, Scaling::letterbox}, true};
    for (const ViewSpec& own : std::vector(layout.views)) {
        if (own.into != none) composer.draw_view(painter, surface, layout, own, 1);
    }
    composer.draw_view(painter, surface, layout, view, 1);
    return std::move(painter.image);
}

}  // namespace

Image Engine::render_image(Layout layout, const View& view, glm::ivec2 size, const ImageDef& def) {
    const ApiCall call;
    LayoutState& layout_state = Access::layout_of_argument(layout, *engine_state_);
    positive(Vec2{size}, "an image's size");
    check_image_limits(size.x, size.y, "the image");
    if (view.into)
        fail(ErrorCode::invalid_argument, "the view draws into a target, and so not into a new image");
    ViewSpec spec = Access::view(layout, view);
    if (!view.target) spec.target = {{0, 0}, size};
    Bitmap bitmap = render_bitmap(layout_state, spec, size);
    std::ranges::transform(bitmap.pixels, bitmap.pixels.begin(), straight);
    return make_image(size, bitmap.pixels, def);
}

}  // namespace strata
