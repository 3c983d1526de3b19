#include "api/access.hpp"
#include "base/check.hpp"
#include "base/log.hpp"
#include "base/scope_guard.hpp"
#include "frame/transition_pictures.hpp"
#include "sdl/geometry_painter.hpp"
#include "sdl/gl/gl_painter.hpp"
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
    if (sdl == nullptr) Access::fail_null("SDL_Renderer");
    const SDL_RendererInfo info = renderer_info(sdl);
    constexpr int preferred = 2048;
    const int limit = std::min(info.max_texture_width, info.max_texture_height);
    return limit > 0 ? std::min(limit, preferred) : preferred;
}

// Sees a device reset whether or not the game passes events on. SDL may call it from any thread.
class ResetWatch {
public:
    ResetWatch() { SDL_AddEventWatch(watch, this); }
    ResetWatch(const ResetWatch&) = delete;
    ResetWatch& operator=(const ResetWatch&) = delete;
    ~ResetWatch() { SDL_DelEventWatch(watch, this); }

    bool take_reset() { return reset_.exchange(false); }
    // The lesser kind, which empties only the textures that are drawn into.
    bool take_reset_of_targets() { return targets_reset_.exchange(false); }

private:
    static int SDLCALL watch(void* self, SDL_Event* event) {
        if (event->type == SDL_RENDER_DEVICE_RESET) static_cast<ResetWatch*>(self)->reset_ = true;
        if (event->type == SDL_RENDER_TARGETS_RESET) static_cast<ResetWatch*>(self)->targets_reset_ = true;
        return 0;
    }

    std::atomic<bool> reset_ = false;
    std::atomic<bool> targets_reset_ = false;
};

// Null if it is not wanted, or cannot be had and need not be.
std::unique_ptr<Painter> painter_with_shaders(SDL_Renderer* sdl, Shaders shaders, int page_side,
                                              bool& has_warned) {
    if (shaders == Shaders::off) return nullptr;
    if (shaders == Shaders::automatic && !(has_gl_driver(sdl) && shaders_are_allowed())) return nullptr;
    try {
        return make_gl_painter(sdl, page_side);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::platform) throw;
        const std::string cause = cause_of(error);
        if (shaders == Shaders::required) fail(ErrorCode::platform, "shaders are required, but " + cause);
        log_warning("drawing without shaders, which is slower and leaves out effects and normal maps: " +
                    cause);
        has_warned = true;
        return nullptr;
    }
}

}  // namespace

struct Renderer::State final : TransitionViewer {
    State(EngineState& engine_state, SDL_Renderer* renderer)
        : engine(engine_state), sdl(renderer), composer(engine_state, max_page_side(renderer)) {
        engine.transition_viewers.push_back(this);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { std::erase(engine.transition_viewers, this); }

    // Calls draw(painter, surface), and leaves SDL's state as it was. The caller holds a DrawScope.
    template <class Draw> void compose(const Draw& draw) {
        const RenderStateGuard found{sdl};
        Painter& with = current_painter();
        const auto was_composing = set_for_scope(composing, true);
        draw(with, RenderSurface{found.viewport(), found.clip(), fit(found)});
    }

    // The painter owns every texture, so a lost device takes a new painter and an empty atlas. One that a
    // list is being made for stays, whatever the game's drawables ask.
    Painter& current_painter() {
        if (composing) return *painter;
        const bool has_lost_targets =
            resets.take_reset_of_targets() && (composer.has_targets() || !transition.empty());
        if (resets.take_reset() || has_lost_targets) painter.reset();
        if (painter && painter_is_outdated) {
            const RenderStateGuard found{sdl};
            composer.rescue_targets(*painter);
            painter.reset();
        }
        if (painter) return *painter;
        painter = painter_with_shaders(sdl, shaders, composer.page_side(), has_warned);
        if (!painter && GeometryPainter::works_on(sdl))
            painter = std::make_unique<GeometryPainter>(sdl, composer.page_side());
        if (!painter) painter = std::make_unique<SoftwarePainter>(sdl, composer.page_side());
        painter_is_outdated = false;
        composer.forget_pages(*painter);
        transition.forget();
        return *painter;
    }

    // A tick may find SDL in any state, so the picture is like that of the latest frame.
    void capture(std::uint64_t picture) override {
        LayoutState* const layout = engine.current();
        if (layout == nullptr || DrawScope::is_held()) return;
        try {
            const DrawScope drawing{engine};
            const auto stats = restore_on_exit(layout->world.stats);
            const auto timings = restore_on_exit(layout->world.timings);
            compose([&](Painter& with, const RenderSurface& now) {
                const ScreenFit latest{engine.screen_size(), latest_viewport.value_or(now.viewport), scaling};
                transition.capture(with, latest, picture,
                                   [&](const RenderSurface& on) { draw_views(with, on, *layout); });
            });
        } catch (const std::exception& error) {
            log_warning(std::string{"a transition lacks the picture of the old layout: "} + error.what());
        }
    }

    void draw_views(Painter& with, const RenderSurface& on, LayoutState& layout) {
        // By index and by copy, since a Drawable is the game's code and could change the views.
        for (const bool into_target : {true, false}) {
            for (std::size_t index = 0; index < layout.views.size(); ++index) {
                if ((layout.views[index].into != none) != into_target) continue;
                view = layout.views[index];
                draw_view(with, on, layout);
            }
        }
    }

    void draw_view(Painter& with, const RenderSurface& on, LayoutState& layout) {
        // It must not keep the view's images.
        const ScopeGuard let_go{[this] {
            view.kept = {};
            view.effects.clear();
        }};
        if (view.into == none && !view.background && engine.overlays().shows(layout)) view.clear = false;
        composer.draw_view(with, on, layout, view, engine.blend_share(layout));
        if (!composer.has_wanted_shaders() || std::exchange(has_warned, true)) return;
        const std::string driver = renderer_info(sdl).name;
        log_warning("effects and normal maps are left out, since " +
                    (shaders == Shaders::off
                         ? "shaders are set to Shaders::off"
                         : "the render driver " + in_quotes(driver) +
                               " gives no shaders; Shaders::required makes that an error"));
    }

    ScreenFit fit(const RenderStateGuard& found) const {
        return {engine.screen_size(), found.viewport(), scaling, density()};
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
    Shaders shaders = Shaders::automatic;
    ViewSpec view;  // the one being drawn, kept so that its list of layers is not allocated each frame
    FrameComposer composer;
    TransitionPictures transition{engine, composer};
    std::optional<PixelRect> latest_viewport;  // in which the current layout was drawn
    std::unique_ptr<Painter> painter;
    bool has_warned = false;  // that it has no shaders
    bool painter_is_outdated = false;
    bool composing = false;
    ResetWatch resets;
};

Renderer::Renderer(Engine& engine, SDL_Renderer* sdl) {
    const ApiCall call;
    state_ = std::make_unique<State>(Access::engine_state(engine), sdl);
}

Renderer::~Renderer() = default;

void Renderer::draw() {
    const ApiCall call;
    EngineState& engine = state_->engine;
    if (engine.current() == nullptr) return;
    draw(Access::part<Layout>(*engine.current()));
    // By index, since a Drawable is the game's code.
    for (std::size_t index = 0; index < engine.overlays().shown().size(); ++index)
        draw(Access::part<Layout>(*engine.overlays().shown()[index].layout));
}

void Renderer::draw(Layout layout) {
    const ApiCall call;
    LayoutState& layout_state = Access::layout_of_argument(layout, state_->engine);
    const DrawScope drawing{state_->engine};
    state_->compose([&](Painter& with, const RenderSurface& surface) {
        const auto draw_views = [&](const RenderSurface& on) { state_->draw_views(with, on, layout_state); };
        if (&layout_state != state_->engine.current()) return draw_views(surface);
        state_->latest_viewport = surface.viewport;
        state_->transition.draw(with, surface, draw_views);
    });
}

void Renderer::draw(Layout layout, const View& view) {
    const ApiCall call;
    LayoutState& layout_state = Access::layout_of_argument(layout, state_->engine);
    const DrawScope drawing{state_->engine};
    state_->view = Access::view(layout, view, std::move(state_->view));
    state_->compose(
        [&](Painter& with, const RenderSurface& on) { state_->draw_view(with, on, layout_state); });
}

void Renderer::draw_on_screen(FunctionRef<void(Canvas&)> fn) {
    const ApiCall call;
    const DrawScope drawing{state_->engine};
    state_->compose(
        [&](Painter& with, const RenderSurface& on) { state_->composer.draw_on_screen(with, on, fn); });
}

void Renderer::draw_on_layer(Layer layer, FunctionRef<void(Canvas&)> fn, const View& view) {
    const ApiCall call;
    LayoutState& layout = Access::layout_of_argument(layer.layout(), state_->engine);
    const ViewSpec spec = Access::view(layer.layout(), view);
    if (!spec.shows(Access::id(layer))) return;
    const DrawScope drawing{state_->engine};
    state_->compose([&](Painter& with, const RenderSurface& on) {
        state_->composer.draw_on_layer(with, on, layout, Access::index(layer), spec, fn);
    });
}

void Renderer::draw_on_target(FunctionRef<void(Canvas&)> fn) {
    const ApiCall call;
    const DrawScope drawing{state_->engine};
    state_->compose(
        [&](Painter& with, const RenderSurface& on) { state_->composer.draw_on_surface(with, on, fn); });
}

void Renderer::draw(DebugOverlay& overlay) {
    const ApiCall call;
    if (&overlay.engine() != &state_->engine.owner())
        fail(ErrorCode::invalid_argument, "the debug overlay belongs to another engine");
    if (!overlay.visible()) return;
    const DebugParts parts = overlay.parts();
    const Layout layout = overlay.engine().current();
    if (layout && (parts.shapes || parts.collision_cells || parts.render_cells)) {
        for (const View& view : layout.views()) {
            if (view.into) continue;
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
    state_->scaling = known(scaling, Scaling::expand, "scaling");
}

Shaders Renderer::shaders() const {
    return state_->shaders;
}

void Renderer::set_shaders(Shaders shaders) {
    const ApiCall call;
    State& state = *state_;
    if (known(shaders, Shaders::off, "shaders") == state.shaders) return;
    const bool has_them = state.painter && state.painter->shading() != nullptr;
    // One is made only to see that it can be.
    if (shaders == Shaders::required && !has_them)
        painter_with_shaders(state.sdl, shaders, state.composer.page_side(), state.has_warned);
    state.shaders = shaders;
    state.painter_is_outdated = has_them == (shaders == Shaders::off);
}

bool Renderer::has_shaders() const {
    const ApiCall call;
    return state_->current_painter().shading() != nullptr;
}

std::vector<std::string> Renderer::prepare() {
    const ApiCall call;
    const DrawScope drawing{state_->engine};
    std::vector<std::string> mistakes;
    state_->compose([&](Painter& with, const RenderSurface&) {
        if (with.shading() == nullptr) return;
        with.with_device([&] {
            for (const MaterialData& material : state_->engine.materials().all()) {
                if (std::optional<std::string> mistake = with.shading()->prepare(material))
                    mistakes.push_back(std::move(*mistake));
            }
        });
    });
    return mistakes;
}

std::size_t Renderer::atlas_budget() const {
    return state_->composer.atlas_budget();
}

void Renderer::set_atlas_budget(std::size_t bytes) {
    state_->composer.set_atlas_budget(bytes);
}

Vec2 Renderer::wanted_screen_size() const {
    const Vec2 viewport = state_->engine.config().viewport;
    if (state_->scaling != Scaling::expand) return viewport;
    return expanded_screen(viewport, RenderStateGuard{state_->sdl}.viewport().size);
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
