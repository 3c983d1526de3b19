/// @file
/// Drawing into an SDL renderer that the game owns.
#pragma once

#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>
#include <strata/math.hpp>
#include <strata/scaling.hpp>
#include <strata/shaders.hpp>
#include <strata/view.hpp>

#include <memory>
#include <string>
#include <vector>

struct SDL_Renderer;

namespace strata {

/// Draws layouts for a game that has its own window and loop; App does this for one that has not.
///
/// It recovers from lost targets and devices by itself, and several can share an engine. Destroy it
/// before the engine and before the `SDL_Renderer`.
class Renderer {
public:
    /// Throws `invalid_argument` for a null `sdl`.
    Renderer(Engine& engine, SDL_Renderer* sdl);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Draws the current layout and then each overlay, as the next function does.
    void draw();
    /// Draws the layout's views into SDL's current target, inside its viewport and clip rectangle. It leaves
    /// SDL's state as it was and never presents. Throws `platform` if SDL refuses, and `invalid_argument`
    /// for a layout of another engine or a target that would be drawn into itself. While Direct3D has no
    /// device, it skips the picture instead. An overlay is drawn without its background, and the current
    /// layout in its Transition, if one is under way.
    void draw(Layout layout);
    /// Draws one view instead of the layout's own, and no transition. Throws `invalid_argument` for a view of
    /// another layout.
    void draw(Layout layout, const View& view);

    /// @name Drawing over a frame
    /// These draw at once, in front of what is there, need no instance and count in no Stats. `fn(Canvas&)`
    /// may read the game and must not change it. They throw as `draw` does.
    /// @{

    /// In screen pixels.
    void draw_on_screen(FunctionRef<void(Canvas&)> fn);
    /// In a layer's coordinates, as a view shows it in this frame. A view without the layer draws nothing.
    void draw_on_layer(Layer layer, FunctionRef<void(Canvas&)> fn, const View& view = {});
    /// In the pixels of SDL's target, bars included, for what must stay crisp at any size.
    void draw_on_target(FunctionRef<void(Canvas&)> fn);
    /// A debug overlay, over each view of the current layout; nothing while it is hidden.
    void draw(DebugOverlay& overlay);

    /// @}

    /// How the screen is fitted into SDL's viewport. It starts as `letterbox`.
    Scaling scaling() const;
    void set_scaling(Scaling scaling);

    /// Whether it may draw with its own shaders. It starts as `automatic`, and a change takes effect in the
    /// next draw. Setting `required` throws `platform`, and changes nothing, if the driver does not allow
    /// them.
    Shaders shaders() const;
    void set_shaders(Shaders shaders);
    /// Whether it does draw with them.
    bool has_shaders() const;
    /// Compiles every material of the engine now, so that no frame has to wait for one. Returns
    /// "file:line: message" for each that has a mistake; nothing if it has no shaders.
    std::vector<std::string> prepare();

    /// The bytes of atlas pages that it keeps, 64 MiB at first. Beyond that, images that have not been drawn
    /// lately give up their room. A frame that needs more gets more.
    std::size_t atlas_budget() const;
    void set_atlas_budget(std::size_t bytes);

    /// The screen size that `scaling` asks for in SDL's viewport. SdlInput gives it to Input::resize_screen.
    Vec2 wanted_screen_size() const;
    /// Where the screen would be drawn now, in pixels of SDL's current target.
    Rect screen_area() const;

    /// Converts a place in the window, as `SDL_GetMouseState` gives it, to screen pixels, at any DPI.
    Vec2 window_to_screen(Vec2 point) const;
    /// The reverse of `window_to_screen`.
    Vec2 screen_to_window(Vec2 point) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace strata
