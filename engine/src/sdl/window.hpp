// An SDL window with its renderer, and SDL's video for as long as they live.
#pragma once

#include "sdl/calls.hpp"

#include <strata/app.hpp>

#include <optional>

namespace strata::detail {

class Window {
public:
    Window(const WindowConfig& config, glm::ivec2 viewport);

    SDL_Window* sdl_window() const { return window_.get(); }
    SDL_Renderer* sdl_renderer() const { return renderer_.get(); }

    glm::ivec2 size() const;
    void set_size(glm::ivec2 size) const;
    void set_icon(const Bitmap& icon) const;
    bool has_flag(SDL_WindowFlags flag) const { return (SDL_GetWindowFlags(sdl_window()) & flag) != 0; }
    std::string_view driver() const;
    // Of the display that it is on, if that is known.
    std::optional<double> refresh_rate() const;

private:
    struct Video {
        explicit Video(bool headless);
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    std::optional<Video> video_;
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
};

}  // namespace strata::detail
