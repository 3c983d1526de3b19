// Composes a frame: turns a layout's views, and what a game draws over them, into batches for a Painter.
#pragma once

#include "frame/target_keeper.hpp"
#include "render/light/lighting.hpp"
#include "runtime/engine_state.hpp"

#include <strata/fwd.hpp>

namespace strata::detail {

// What a frame is drawn on, in its pixels.
struct RenderSurface {
    PixelRect viewport;
    PixelRect clip;         // inside the viewport
    ScreenFit fit;          // where the game's screen lies in it
    bool is_image = false;  // so its alpha counts
    PageIndex page = none;  // from `open_page`, in place of the painter's own surface
};

// A part of a page from `open_page`, or a plain colour if that is `none`.
struct PagePart {
    PageIndex page = none;
    Rect uv{};
    Rect place{};  // in pixels from the corner of the game's screen
    Color tint{};
};

// Held while drawables, which are a game's code, may run. No tick starts, no layout is freed, and no second
// draw overwrites the lists that this one is reading.
class DrawScope {
public:
    explicit DrawScope(EngineState& engine);
    DrawScope(const DrawScope&) = delete;
    DrawScope& operator=(const DrawScope&) = delete;
    ~DrawScope();

    static bool is_held();

private:
    EngineState::Busy busy_;
};

// The caller holds a DrawScope round each draw.
class FrameComposer {
public:
    FrameComposer(EngineState& engine, int page_side) : engine_(engine), atlas_(engine.images(), page_side) {}
    FrameComposer(const FrameComposer&) = delete;
    FrameComposer& operator=(const FrameComposer&) = delete;
    ~FrameComposer() { engine_.atlas_bytes -= counted_bytes_; }

    int page_side() const { return atlas_.page_side(); }
    std::size_t atlas_budget() const { return atlas_.budget(); }
    void set_atlas_budget(std::size_t bytes) { atlas_.set_budget(bytes); }
    // For a new painter, which has none of the atlas's pages.
    void forget_pages(Painter& painter);
    bool has_targets() const { return !targets_.empty(); }
    // Is due before a painter that still has its device is given up.
    void rescue_targets(Painter& painter);
    // Whether a picture has lacked effects or normal maps, because the painter has no shaders.
    bool has_wanted_shaders() const { return batcher_.has_left_out_effects() || has_left_out_normals_; }

    // `surface` plays no part for a view that has a target. `share` is how far between two ticks it is seen.
    void draw_view(Painter& painter, const RenderSurface& surface, LayoutState& layout, const ViewSpec& view,
                   double share);

    // These give `fn` a canvas in the coordinates of the screen, of a layer, or of the surface.
    void draw_on_screen(Painter& painter, const RenderSurface& surface, FunctionRef<void(Canvas&)> fn);
    void draw_on_layer(Painter& painter, const RenderSurface& surface, LayoutState& layout, LayerIndex layer,
                       const ViewSpec& view, FunctionRef<void(Canvas&)> fn);
    void draw_on_surface(Painter& painter, const RenderSurface& surface, FunctionRef<void(Canvas&)> fn);

    // Offscreen pictures that no image stands for, and that go with their painter. `none` while its device is
    // away.
    PageIndex open_page(Painter& painter, glm::ivec2 size);
    void close_page(Painter& painter, PageIndex page);
    // Back to front, within the game's screen.
    void draw_pages(Painter& painter, const RenderSurface& surface, std::span<const PagePart> parts,
                    std::optional<Color> background = std::nullopt);

private:
    // What tells one of a frame's lists from the others.
    struct ListKey {
        const LayoutState* layout = nullptr;  // null unless it is a view
        CameraIndex camera = 0;
        std::size_t layer_count = 0;
        ImageId into = none;

        bool operator==(const ListKey&) const = default;
    };

    void begin_list(Painter& painter, const ListKey& key);
    // `mapping` leads from the canvas to the surface. `layout` may be null.
    void draw_canvas(Painter& painter, LayoutState* layout, const PixelRect& area, LayerToPixels mapping,
                     Vec2 size, FunctionRef<void(Canvas&)> fn, ImageId into = none);
    // Hands the batcher's list to the painter, and returns the number of draw calls. `page` is that of a
    // RenderSurface.
    std::uint64_t submit(Painter& painter, const PixelRect& area, std::optional<Color> background,
                         ImageId into, PageIndex page = none);
    // As Painter::with_device. False if the device is away.
    bool try_with_device(Painter& painter, FunctionRef<void()> work);
    RenderSurface surface_of(ImageId target) const;

    EngineState& engine_;
    Atlas atlas_;
    Batcher batcher_{atlas_};
    Lighting lighting_{engine_.images()};
    TargetKeeper targets_{atlas_};
    std::vector<ListKey> lists_;  // of this frame
    std::size_t counted_bytes_ = 0;
    bool warned_of_loss_ = false;
    bool has_left_out_normals_ = false;
};

}  // namespace strata::detail
