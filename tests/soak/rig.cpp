#include "soak/rig.hpp"

#include <SDL.h>

#include <utility>

namespace strata::soak {

Rig::Rig(std::uint64_t seed, const std::string& renderer)
    : engine({.seed = seed}), app(engine, {.driver = renderer, .headless = true}) {
    app.on_draw([this](SDL_Renderer* sdl) {
        if (engine.paused()) read_picture(sdl);
    });
}

void Rig::frame() {
    require(app.frame(), "the game quit");
    ++frames_;
}

Picture Rig::still_frame() {
    engine.set_paused(true);
    frame();
    engine.set_paused(false);
    return std::exchange(picture_, {});
}

void Rig::read_picture(SDL_Renderer* sdl) {
    const Rect screen = app.renderer().screen_area();
    const glm::ivec2 corner = screen.min, size = screen.size();
    const SDL_Rect area{corner.x, corner.y, size.x, size.y};
    picture_.resize(static_cast<std::size_t>(area.w) * static_cast<std::size_t>(area.h));
    if (picture_.empty()) return;
    const int result = SDL_RenderReadPixels(sdl, &area, SDL_PIXELFORMAT_RGBA32, picture_.data(), 4 * area.w);
    require(result == 0, SDL_GetError());
}

}  // namespace strata::soak
