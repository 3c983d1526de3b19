/// @file
/// A window and a main loop.
#pragma once

#include <strata/cursor.hpp>
#include <strata/fwd.hpp>
#include <strata/math.hpp>
#include <strata/packaged.hpp>
#include <strata/replay.hpp>
#include <strata/scaling.hpp>
#include <strata/shaders.hpp>
#include <strata/subscription.hpp>
#include <strata/thumbnail.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct SDL_Renderer;
union SDL_Event;

namespace strata {

/// Options for App.
struct WindowConfig {
    std::string title = "Strata";          ///< UTF-8.
    glm::ivec2 size{};                     ///< In window units, at most 16,384 each way. Zero: the viewport.
    bool vsync = true;                     ///< Whether frames wait for the display.
    bool resizable = true;                 ///< Whether the player may resize the window.
    bool fullscreen = false;               ///< Covers the desktop, at the desktop's resolution.
    bool high_dpi = true;                  ///< Draws at a dense display's full resolution.
    Scaling scaling = Scaling::letterbox;  ///< How the screen is fitted into the window.
    double max_fps = 0;     ///< At least 1. Zero: the display's rate with `vsync`, else no limit.
    std::string driver{};   ///< An SDL render driver: "opengl", "software"... Empty: the best.
    bool headless = false;  ///< Needs no display, never waits, and runs exactly one Engine::tick a frame.
    Shaders shaders = Shaders::automatic;  ///< Unless `off`, the best `driver` is one that has them.
    /// Stops the ticks and the sound while the player is elsewhere; never when headless or in a replay.
    bool pause_without_focus = is_packaged();
};

/// Window, devices and main loop. Each frame feeds Input, advances the engine and draws the views of its
/// current layout and overlays. Use it from the main thread, and destroy it before the engine.
class App {
public:
    /// Opens the window. Throws `invalid_argument` for a bad option, such as a driver that SDL does not
    /// have, and `platform` if SDL refuses or required shaders are not to be had.
    explicit App(Engine& engine, const WindowConfig& config = {});
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    /// @name The loop
    /// @{

    /// Runs frames until asked to quit. Called again after that, it goes on.
    void run();
    /// One turn of `run`. False once asked to quit, by `quit` or by closing the window.
    /// Throws `invalid_argument` inside a frame.
    bool frame();
    /// Ends the loop after the frame under way.
    void quit();

    /// Calls `fn` with every SDL event, before the frame's ticks.
    Subscription on_event(std::function<void(const SDL_Event&)> fn);
    /// Calls `fn` to draw over each frame and screenshot. It draws in the window's pixels; see
    /// Renderer::screen_area. Its changes to SDL's target, viewport, clip and scale are undone afterwards.
    Subscription on_draw(std::function<void(SDL_Renderer*)> fn);

    /// What draws the frames. An `on_draw` hook can draw over them with it.
    Renderer& renderer();
    const Renderer& renderer() const;
    /// The overlay that F3 shows, in front of everything. Its keys reach `on_event` hooks, but not Input.
    DebugOverlay& debug_overlay();

    /// Writes a PNG of the game as the window shows it, without the bars. It does not count in
    /// Stats. It makes folders and replaces an old file as Files::write does, and throws `platform` if it
    /// cannot. Inside a tick of a replay it writes nothing.
    void save_screenshot(const std::filesystem::path& path);
    /// The same picture without overlays or a transition, made small for a save's header. It is cut to the
    /// viewport's proportions, and is as large as fits in `within`, which is from 1 to 1,024 each way. It may
    /// be called inside a tick.
    Thumbnail thumbnail(glm::ivec2 within = {160, 120});

    /// @}
    /// @name Recording and replaying
    /// What these return lasts until the same one is called again, or as long as the App.
    /// @{

    /// Records every tick from now on.
    const Recorder& record(RecordOptions options = {});
    /// Plays a recording. When it finishes or diverges, the engine pauses and the loop ends. Until then a
    /// `quit` from inside a tick is ignored, and any other ends the replay too. Throws as Replayer does.
    const Replayer& replay(Recording recording);

    /// @}
    /// @name The window
    /// @{

    /// UTF-8.
    std::string title() const;
    void set_title(std::string_view title);
    /// In window units. Setting it throws `invalid_argument` unless it is from 1 to 16,384 each way.
    glm::ivec2 window_size() const;
    void set_window_size(glm::ivec2 size);
    /// Whether it covers the desktop. Setting it throws `platform` if SDL refuses.
    bool fullscreen() const;
    void set_fullscreen(bool fullscreen);
    /// Whether frames wait for the display.
    bool vsync() const;
    void set_vsync(bool vsync);
    /// How the screen is fitted into the window.
    Scaling scaling() const;
    void set_scaling(Scaling scaling);
    /// The most frames a second: see WindowConfig. Setting it throws `invalid_argument` out of range.
    double max_fps() const;
    void set_max_fps(double fps);

    /// Copies an image as the window's icon, in place of a package's own. Throws `invalid_argument` for a
    /// null image and for a target.
    void set_icon(const Image& image);
    /// What the mouse looks like from the end of this frame on. It may be set in every tick. An image throws
    /// as an icon does, and for a hot spot outside it.
    void set_cursor(SystemCursor shape);
    void set_cursor(const CursorImage& cursor);

    /// The name of the SDL render driver in use.
    std::string_view driver() const;
    /// The window's renderer, for making textures of the game's own.
    SDL_Renderer* sdl_renderer() const;

    /// @}
    /// @name The focus
    /// @{

    /// False from when the window loses the focus or is hidden until the player is back. Always true when
    /// headless. A replay does not hold it, so the game's logic should use the action below.
    bool has_focus() const;
    /// See WindowConfig.
    bool pause_without_focus() const;
    void set_pause_without_focus(bool pause);
    /// Holds an action down while the window lacks the focus. A tick sees it pressed before the game pauses,
    /// and can open a menu. Empty: none. Throws `not_found`.
    void set_focus_loss_action(std::string_view action);

    /// @}

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace strata
