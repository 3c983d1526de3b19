#include "api/access.hpp"
#include "assets/image_file.hpp"
#include "base/check.hpp"
#include "base/log.hpp"
#include "base/platform.hpp"
#include "base/scope_guard.hpp"
#include "replay/game_files.hpp"
#include "sdl/calls.hpp"
#include "sdl/cursor.hpp"
#include "sdl/error_report.hpp"
#include "sdl/focus_pause.hpp"
#include "sdl/frame_limiter.hpp"
#include "sdl/locales.hpp"
#include "sdl/resample.hpp"
#include "sdl/suspension.hpp"
#include "sdl/window.hpp"
#include "sdl/window_picture.hpp"

#include <strata/app.hpp>
#include <strata/debug_overlay.hpp>
#include <strata/renderer.hpp>
#include <strata/rumble.hpp>
#include <strata/sdl_input.hpp>

#include <SDL_events.h>

#include <utility>

namespace strata {

using namespace detail;

namespace {

using Clock = FrameLimiter::Clock;

double checked_fps(double fps) {
    if (finite(fps, "max_fps") != 0 && fps < 1) reject("max_fps", "zero, or at least 1", fps);
    return fps;
}

WindowConfig checked(const WindowConfig& config) {
    checked_fps(config.max_fps);
    known(config.scaling, Scaling::expand, "scaling");
    known(config.shaders, Shaders::off, "shaders");
    return config;
}

template <class Argument>
Subscription add_hook(Engine& engine, Hooks<Argument>& hooks, std::function<void(Argument)> fn) {
    require_callback(fn);
    EngineState& engine_state = Access::engine_state(engine);
    return Access::subscription(engine_state, hooks.add(engine_state.listeners(), std::move(fn)));
}

}  // namespace

struct App::State {
    State(Engine& game, const WindowConfig& config)
        : engine(game), window(checked(config), game.config().viewport),
          renderer(game, window.sdl_renderer()), devices(game, window.sdl_window(), renderer), overlay(game),
          cursor(game), focus(game, window.sdl_window(), config),
          dialog_parent(window.sdl_window(), [this] { interrupt(); }), headless(config.headless),
          vsync(config.vsync), max_fps(config.max_fps) {
        renderer.set_scaling(config.scaling);
        renderer.set_shaders(config.shaders);
        if (!headless) offer_system_languages(game);
    }

    // The next frame undoes it.
    void interrupt() {
        stop_rumble(engine);
        suspension_of(engine) = true;
        last_frame.reset();
    }

    void handle_events() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const bool closed = event.type == SDL_WINDOWEVENT &&
                                event.window.event == SDL_WINDOWEVENT_CLOSE &&
                                event.window.windowID == SDL_GetWindowID(window.sdl_window());
            if (closed || event.type == SDL_QUIT) quitting = true;
            if (!overlay_takes(event)) devices.handle(event);
            focus.handle(event);
            event_hooks.call_each(event);
        }
        devices.update();
    }

    bool overlay_takes(const SDL_Event& event) {
        if (event.type != SDL_KEYDOWN) return false;
        const auto key = static_cast<Key>(event.key.keysym.scancode);
        return static_cast<int>(key) == event.key.keysym.scancode &&
               overlay.handle_key(key, event.key.repeat != 0);
    }

    void advance() {
        const auto was_advancing = set_for_scope(advancing, true);
        if (focus.takes_frame()) return last_frame.reset();
        if (headless) {
            return engine.paused() ? Access::engine_state(engine).input().skip_frame() : engine.tick();
        }
        const Clock::time_point now = Clock::now();
        const Clock::time_point before = std::exchange(last_frame, now).value_or(now);
        engine.advance(std::chrono::duration<double>(now - before).count());
    }

    // A replay ends with the loop, so that what the game then saves are the player's bindings.
    bool goes_on() {
        if (quitting && std::exchange(replaying, false)) replayer->stop();
        if (quitting) stop_rumble(engine);
        return !quitting;
    }

    // Zero: no limit.
    double frame_limit(bool unseen) const {
        if (max_fps > 0) return max_fps;
        if (in_browser) return 0;  // it sets the pace itself
        if (!vsync && !unseen && !focus.is_holding()) return 0;
        // A little above the display's rate, which SDL rounds, so that a vsync that works sets the pace.
        return window.refresh_rate().value_or(60) * 1.05;
    }

    Engine& engine;
    Window window;
    Renderer renderer;
    SdlInput devices;
    DebugOverlay overlay;
    Cursor cursor;
    FocusPause focus;
    DialogParent dialog_parent;
    bool headless;
    bool vsync;
    double max_fps;

    Hooks<const SDL_Event&> event_hooks;
    WindowPicture picture{engine, window.sdl_renderer(), renderer, overlay};
    std::unique_ptr<Recorder> recorder;
    std::unique_ptr<Replayer> replayer;
    FrameLimiter limiter;
    std::optional<Clock::time_point> last_frame;
    bool replaying = false;
    bool quitting = false;
    bool has_run = false;  // whether a `run` has returned since the last `quit`
    bool in_frame = false;
    bool advancing = false;
};

App::App(Engine& engine, const WindowConfig& config) {
    const ApiCall call;
    state_ = std::make_unique<State>(engine, config);
}

App::~App() = default;

void App::run() {
    const ApiCall call;
    if (std::exchange(state_->has_run, false)) state_->quitting = false;
    while (frame()) {
    }
    state_->has_run = true;
}

bool App::frame() {
    const ApiCall call;
    State& state = *state_;
    if (state.in_frame) fail(ErrorCode::invalid_argument, "a frame cannot start inside another");
    const auto was_in_frame = set_for_scope(state.in_frame, true);
    if (!state.picture.is_drawing()) {
        state.event_hooks.remove_finished();
        state.picture.hooks.remove_finished();
    }

    if (!state.quitting) state.handle_events();
    if (state.quitting) return state.goes_on();
    state.advance();
    if (state.replaying && state.replayer->finished()) {
        state.quitting = true;
        if (const std::optional<Divergence> divergence = state.replayer->divergence())
            log_warning(to_string(*divergence));
    }
    const bool unseen = state.window.has_flag(SDL_WINDOW_MINIMIZED);
    if (unseen) {
        SDL_RenderFlush(sdl_renderer());  // or its queue would grow until the next picture
    } else {
        state.cursor.update(state.renderer);
        state.picture.draw();
        SDL_RenderPresent(sdl_renderer());
    }
    if (!state.headless) state.limiter.wait(state.frame_limit(unseen));
    return state.goes_on();
}

void App::quit() {
    // The recorded game finished its frame, which may have had more ticks than this one has.
    if (state_->replaying && state_->advancing) return;
    state_->quitting = true;
    state_->has_run = false;
}

const Recorder& App::record(RecordOptions options) {
    const ApiCall call;
    state_->recorder = std::make_unique<Recorder>(state_->engine, std::move(options));
    return *state_->recorder;
}

const Replayer& App::replay(Recording recording) {
    const ApiCall call;
    const bool follows_another = state_->replayer && state_->replayer->finished();
    state_->replayer =
        std::make_unique<Replayer>(state_->engine, std::move(recording), ReplayOptions{.pause_at_end = true});
    state_->replaying = true;
    if (follows_another) {
        state_->quitting = false;
        state_->engine.set_paused(state_->replayer->finished());
    }
    return *state_->replayer;
}

Subscription App::on_event(std::function<void(const SDL_Event&)> fn) {
    const ApiCall call;
    return add_hook(state_->engine, state_->event_hooks, std::move(fn));
}

Subscription App::on_draw(std::function<void(SDL_Renderer*)> fn) {
    const ApiCall call;
    return add_hook(state_->engine, state_->picture.hooks, std::move(fn));
}

const Renderer& App::renderer() const {
    return state_->renderer;
}

Renderer& App::renderer() {
    return state_->renderer;
}

DebugOverlay& App::debug_overlay() {
    return state_->overlay;
}

void App::save_screenshot(const std::filesystem::path& path) {
    const ApiCall call;
    if (in_replayed_tick(state_->engine)) return;
    const Bitmap picture = state_->picture.screenshot();
    if (picture.pixels.empty())
        fail(ErrorCode::platform, "cannot take a screenshot of a window that has no area");
    write_png(path, picture);
}

Thumbnail App::thumbnail(glm::ivec2 within) {
    const ApiCall call;
    if (std::min(within.x, within.y) < 1 || std::max(within.x, within.y) > 1024)
        reject("a thumbnail's size", "from 1 to 1024", Vec2(within));
    return state_->picture.thumbnail(within);
}

std::string App::title() const {
    return SDL_GetWindowTitle(state_->window.sdl_window());
}

void App::set_title(std::string_view title) {
    SDL_SetWindowTitle(state_->window.sdl_window(), std::string{title}.c_str());
}

glm::ivec2 App::window_size() const {
    return state_->window.size();
}

void App::set_window_size(glm::ivec2 size) {
    const ApiCall call;
    state_->window.set_size(size);
}

bool App::fullscreen() const {
    return state_->window.has_flag(SDL_WINDOW_FULLSCREEN);
}

void App::set_fullscreen(bool fullscreen) {
    const ApiCall call;
    const Uint32 flags = fullscreen ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0;
    must(SDL_SetWindowFullscreen(state_->window.sdl_window(), flags), "switch fullscreen");
}

bool App::vsync() const {
    return state_->vsync;
}

void App::set_vsync(bool vsync) {
    // Where the driver cannot, the frame limiter stands in.
    if (!state_->headless) SDL_RenderSetVSync(sdl_renderer(), vsync ? 1 : 0);
    state_->vsync = vsync;
}

Scaling App::scaling() const {
    return state_->renderer.scaling();
}

void App::set_scaling(Scaling scaling) {
    const ApiCall call;
    state_->renderer.set_scaling(scaling);
}

double App::max_fps() const {
    return state_->max_fps;
}

void App::set_max_fps(double fps) {
    const ApiCall call;
    state_->max_fps = checked_fps(fps);
}

void App::set_icon(const Image& image) {
    const ApiCall call;
    Bitmap icon;
    copy_pixels(state_->engine, image, icon);
    state_->window.set_icon(icon);
}

void App::set_cursor(SystemCursor shape) {
    const ApiCall call;
    state_->cursor.set(shape);
}

void App::set_cursor(const CursorImage& cursor) {
    const ApiCall call;
    state_->cursor.set(cursor);
}

bool App::has_focus() const {
    return state_->focus.has_focus();
}

bool App::pause_without_focus() const {
    return state_->focus.enabled;
}

void App::set_pause_without_focus(bool pause) {
    state_->focus.enabled = pause;
}

void App::set_focus_loss_action(std::string_view action) {
    const ApiCall call;
    state_->focus.set_action(action);
}

std::string_view App::driver() const {
    return state_->window.driver();
}

SDL_Renderer* App::sdl_renderer() const {
    return state_->window.sdl_renderer();
}

}  // namespace strata
