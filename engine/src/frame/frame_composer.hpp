// Composes a frame: turns a layout's views, and what a game draws over them, into batches for a Painter.
#pragma once

#include "render/batcher.hpp"
#include "render/painter.hpp"
#include "runtime/engine_state.hpp"

#include <strata/fwd.hpp>

namespace strata::detail {

// What a frame is drawn on, in its pixels.
struct RenderSurface {
    PixelRect viewport;
    PixelRect clip;  // inside the viewport
    ScreenFit fit;   // where the game's screen lies in it
};

// Held while drawables, which are a game's code, may run. No tick starts, no layout is freed, and no second
// draw overwrites the lists that this one is reading.
class DrawScope {
public:
    explicit DrawScope(EngineState& engine);
    DrawScope(const DrawScope&) = delete;
    DrawScope& operator=(const DrawScope&) = delete;
    ~DrawScope();

private:
    EngineState::Busy busy_;
};

// The caller holds a DrawScope round each draw.
class FrameComposer {
public:
    FrameComposer(EngineState& engine, int page_side) : engine_(engine), atlas_(engine.images(), page_side) {}

    int page_side() const { return atlas_.page_side(); }
    // For a new painter, which has none of the atlas's pages.
    void forget_pages() { atlas_.clear(); }

    void draw_view(Painter& painter, const RenderSurface& surface, LayoutState& layout, const ViewSpec& view);

    // These give `fn` a canvas in the coordinates of the screen, of a layer, or of the surface.
    void draw_on_screen(Painter& painter, const RenderSurface& surface, FunctionRef<void(Canvas&)> fn);
    void draw_on_layer(Painter& painter, const RenderSurface& surface, LayoutState& layout, LayerIndex layer,
                       const ViewSpec& view, FunctionRef<void(Canvas&)> fn);
    void draw_on_surface(Painter& painter, const RenderSurface& surface, FunctionRef<void(Canvas&)> fn);

private:
    // `mapping` leads from the canvas to the surface. `layout` may be null.
    void draw_canvas(Painter& painter, LayoutState* layout, const PixelRect& area, LayerToPixels mapping,
                     Vec2 size, FunctionRef<void(Canvas&)> fn);
    // Hands the batcher's list to the painter, and returns the number of draw calls.
    std::uint64_t submit(Painter& painter, const PixelRect& area, std::optional<Color> background);

    EngineState& engine_;
    Atlas atlas_;
    Batcher batcher_{atlas_};
    bool warned_of_loss_ = false;
};

}  // namespace strata::detail
