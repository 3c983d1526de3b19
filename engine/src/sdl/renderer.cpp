#include "api/access.hpp"
#include "api/canvas.hpp"
#include "base/check.hpp"
#include "base/log.hpp"
#include "base/stopwatch.hpp"
#include "render/canvas_batcher.hpp"
#include "render/view_batcher.hpp"
#include "sdl/geometry_painter.hpp"
#include "sdl/render_state_guard.hpp"
#include "sdl/software_painter.hpp"

#include <strata/debug_overlay.hpp>
#include <strata/renderer.hpp>

#include <SDL_events.h>

#include <atomic>

namespace strata {

using namespace detail;

namespace {

int max_page_side(SDL_Renderer* sdl) {
    if (sdl == nullptr) Access::fail_null(ErrorCode::invalid_argument, "SDL_Renderer");
    const SDL_RendererInfo info = renderer_info(sdl);
    constexpr int preferred = 2048;
    const int limit = std::min(info.max_texture_width, info.max_texture_height);
    return limit > 0 ? std::min(limit, preferred) : preferred;
}

// Direct3D's device can be away, as while the screen is locked. SDL then refuses whatever needs a texture,
// and tells of it only when the device is back.
bool can_lose_device(SDL_Renderer* sdl) {
    return is_direct3d(renderer_info(sdl).name);
}

// Sees a device reset whether or not the game passes events on. SDL may call it from any thread.
class ResetWatch {
public:
    ResetWatch() { SDL_AddEventWatch(watch, this); }
    ResetWatch(const ResetWatch&) = delete;
    ResetWatch& operator=(const ResetWatch&) = delete;
    ~ResetWatch() { SDL_DelEventWatch(watch, this); }

    bool take_reset() { return reset_.exchange(false); }

private:
    static int SDLCALL watch(void* self, SDL_Event* event) {
        if (event->type == SDL_RENDER_DEVICE_RESET) static_cast<ResetWatch*>(self)->reset_ = true;
        return 0;
    }

    std::atomic<bool> reset_ = false;
};

// Held while drawables, which are a game's code, may run. No tick starts, no layout is freed, and no second
// draw overwrites the lists that this one is reading.
class Drawing {
public:
    explicit Drawing(EngineState& engine) : busy_(engine) {
        if (std::exchange(under_way, true))
            fail(ErrorCode::invalid_argument, "a draw cannot start inside another");
    }
    Drawing(const Drawing&) = delete;
    Drawing& operator=(const Drawing&) = delete;
    ~Drawing() { under_way = false; }

private:
    static inline thread_local bool under_way = false;
    EngineState::Busy busy_;
};

// Takes back whatever is counted in a layout while it lasts.
class Uncounted {
public:
    explicit Uncounted(LayoutState* layout_state)
        : layout_state_(layout_state), stats_(layout_state != nullptr ? layout_state->world.stats : Stats{}) {
    }
    Uncounted(const Uncounted&) = delete;
    Uncounted& operator=(const Uncounted&) = delete;
    ~Uncounted() {
        if (layout_state_ != nullptr) layout_state_->world.stats = stats_;
    }

private:
    LayoutState* layout_state_;
    Stats stats_;
};

PixelRect area_of(const Rect& on_screen, const ScreenFit& fit, const RenderStateGuard& found) {
    const Rect target{fit.to_target(on_screen.min), fit.to_target(on_screen.max)};
    return pixels_within(pixels_within(target, fit.area()).rect(), found.clip());
}

}  // namespace

struct Renderer::State {
    State(EngineState& engine_state, SDL_Renderer* renderer)
        : engine(engine_state), sdl(renderer), atlas(engine_state.images(), max_page_side(renderer)) {}

    // The painter owns every texture, so a lost device takes a new painter and an empty atlas.
    void ensure_painter() {
        if (resets.take_reset()) painter.reset();
        if (painter) return;
        atlas.clear();
        if (GeometryPainter::works_on(sdl)) {
            painter = std::make_unique<GeometryPainter>(sdl, atlas.page_side());
        } else {
            painter = std::make_unique<SoftwarePainter>(sdl, atlas.page_side());
        }
    }

    void draw_view(LayoutState& layout_state) {
        World& world = layout_state.world;
        const RenderStateGuard found{sdl};
        const ScreenFit screen = fit(found);
        const PixelRect area = area_of(view.target, screen, found);
        if (area.empty()) return;

        ensure_painter();
        {
            const Stopwatch watch{world.timings.batching};
            batch_view(world, view, engine.blend_share(layout_state), screen, area, batcher,
                       [&](Slot slot, CanvasBatcher& canvas_batcher) {
                           CanvasAccess::draw(layout_state, slot, canvas_batcher);
                       });
        }
        const Stopwatch watch{world.timings.submission};
        world.stats.draw_calls +=
            submit(area, view.clear ? std::optional{layout_state.background} : std::nullopt);
    }

    // Hands the batcher's list to SDL, and returns the number of draw calls.
    std::uint64_t submit(const PixelRect& area, std::optional<Color> background) {
        try {
            atlas.flush([&](const Upload& upload) { painter->upload(upload); });
            painter->begin(area, background);
            const std::uint64_t calls = paint(batcher.list(), *painter);
            painter->end();
            warned_of_loss = false;
            return calls;
        } catch (const Error& error) {
            if (error.code() != ErrorCode::platform || !can_lose_device(sdl)) throw;
            if (!std::exchange(warned_of_loss, true))
                log_warning(std::string{"pictures are skipped while the device refuses them: "} +
                            error.what());
            return 0;
        }
    }

    // `mapping` leads from the canvas to the target. `layout_state` may be null.
    void draw_over(LayoutState* layout_state, const PixelRect& area, LayerToPixels mapping, Vec2 size,
                   FunctionRef<void(Canvas&)> fn) {
        if (area.empty()) return;
        const Drawing drawing{engine};
        const Uncounted uncounted{layout_state};
        ensure_painter();
        mapping.offset -= Vec2{area.corner};
        batcher.begin_view(area.size);
        batcher.begin_layer(mapping, 1);
        CanvasBatcher canvas_batcher{batcher, {.extent = {1, 1}},
                                     size,    layout_state != nullptr ? engine.blend_share(*layout_state) : 1,
                                     {},      false};
        if (canvas_batcher.has_area()) CanvasAccess::draw(engine, canvas_batcher, fn);
        if (canvas_batcher.drew()) submit(area, std::nullopt);
    }

    ScreenFit fit(const RenderStateGuard& found) const {
        return {engine.config().viewport, found.viewport(), scaling, density()};
    }

    // The window's pixels per unit, read each time because a window can move to another display.
    Vec2 density() const {
        SDL_Window* window = SDL_RenderGetWindow(sdl);
        if (window == nullptr || SDL_GetRenderTarget(sdl) != nullptr) return {1, 1};
        glm::ivec2 units{};
        SDL_GetWindowSize(window, &units.x, &units.y);
        return upper(output_size(sdl), {1, 1}) / upper(units, {1, 1});
    }

    EngineState& engine;
    SDL_Renderer* sdl;
    Scaling scaling = Scaling::letterbox;
    ViewSpec view;  // the one being drawn, kept so that its list of layers is not allocated each frame
    Atlas atlas;
    Batcher batcher{atlas};
    std::unique_ptr<Painter> painter;
    ResetWatch resets;
    bool warned_of_loss = false;
};

Renderer::Renderer(Engine& engine, SDL_Renderer* sdl)
    : state_(std::make_unique<State>(Access::engine_state(engine), sdl)) {}

Renderer::~Renderer() = default;

void Renderer::draw(Layout layout) {
    LayoutState& layout_state = Access::layout_of_argument(layout, state_->engine);
    const Drawing drawing{state_->engine};
    // By index and by copy, since a Drawable is the game's code and could change the views.
    for (std::size_t index = 0; index < layout_state.views.size(); ++index) {
        state_->view = layout_state.views[index];
        state_->draw_view(layout_state);
    }
}

void Renderer::draw(Layout layout, const View& view) {
    LayoutState& layout_state = Access::layout_of_argument(layout, state_->engine);
    const Drawing drawing{state_->engine};
    state_->view = Access::view(layout, view, std::move(state_->view.layers));
    state_->draw_view(layout_state);
}

void Renderer::draw_on_screen(FunctionRef<void(Canvas&)> fn) {
    State& state = *state_;
    const RenderStateGuard found{state.sdl};
    const ScreenFit fit = state.fit(found);
    const Vec2 size = state.engine.config().viewport;
    state.draw_over(state.engine.current(), area_of({{0, 0}, size}, fit, found),
                    {.scale = fit.scale(), .offset = fit.to_target({0, 0})}, size, fn);
}

void Renderer::draw_on_layer(Layer layer, FunctionRef<void(Canvas&)> fn, const View& view) {
    State& state = *state_;
    LayoutState& layout_state = Access::layout_of_argument(layer.layout(), state.engine);
    const ViewSpec spec = Access::view(layer.layout(), view);
    if (!spec.shows(Access::index(layer))) return;

    const RenderStateGuard found{state.sdl};
    const ScreenFit fit = state.fit(found);
    const Projection seen = layout_state.world.camera_rig.drawn_projection(
        Access::index(layer), spec.camera, spec.target, state.engine.blend_share(layout_state));
    state.draw_over(&layout_state, area_of(spec.target, fit, found), layer_to_target(seen, fit),
                    spec.target.size(), fn);
}

void Renderer::draw_on_target(FunctionRef<void(Canvas&)> fn) {
    const RenderStateGuard found{state_->sdl};
    state_->draw_over(state_->engine.current(), found.clip(), {}, found.viewport().rect().max, fn);
}

void Renderer::draw(DebugOverlay& overlay) {
    if (&overlay.engine() != &state_->engine.owner())
        fail(ErrorCode::invalid_argument, "the debug overlay belongs to another engine");
    if (!overlay.visible()) return;
    const DebugParts parts = overlay.parts();
    const Layout layout = overlay.engine().current();
    if (layout && (parts.shapes || parts.collision_cells || parts.render_cells)) {
        for (const View& view : layout.views()) {
            for (const Layer layer : layout.layers())
                draw_on_layer(layer, [&](Canvas& canvas) { overlay.draw_marks(canvas, layer); }, view);
        }
    }
    const Rect screen = screen_area();
    draw_on_target([&](Canvas& canvas) { overlay.draw_panel(canvas, screen); });
}

Scaling Renderer::scaling() const {
    return state_->scaling;
}

void Renderer::set_scaling(Scaling scaling) {
    state_->scaling = known(scaling, Scaling::integer, "scaling");
}

Rect Renderer::screen_area() const {
    return state_->fit(RenderStateGuard{state_->sdl}).area().rect();
}

Vec2 Renderer::window_to_screen(Vec2 point) const {
    return state_->fit(RenderStateGuard{state_->sdl}).from_window(finite(point, "a point"));
}

Vec2 Renderer::screen_to_window(Vec2 point) const {
    return state_->fit(RenderStateGuard{state_->sdl}).to_window(finite(point, "a point"));
}

}  // namespace strata
