#pragma once

#include "assets/bitmap.hpp"
#include "runtime/hooks.hpp"

#include <strata/fwd.hpp>
#include <strata/thumbnail.hpp>

struct SDL_Renderer;

namespace strata::detail {

// Draws all that an App's window shows, and reads it back for screenshots.
class WindowPicture {
public:
    WindowPicture(Engine& engine, SDL_Renderer* sdl, Renderer& renderer, DebugOverlay& overlay)
        : engine_(engine), sdl_(sdl), renderer_(renderer), overlay_(overlay) {}

    void draw(bool with_overlays = true);
    bool is_drawing() const { return drawing_; }
    // Of the middle of the screen, in a share of its size. Empty if the window has no area.
    Bitmap screenshot(bool with_overlays = true, Vec2 share = {1, 1});
    // See App::thumbnail.
    Thumbnail thumbnail(glm::ivec2 within);

    Hooks<SDL_Renderer*> hooks;  // those of App::on_draw

private:
    void draw_uncounted(bool with_overlays);

    Engine& engine_;
    SDL_Renderer* sdl_;
    Renderer& renderer_;
    DebugOverlay& overlay_;
    bool drawing_ = false;
};

}  // namespace strata::detail
