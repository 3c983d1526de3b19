#include "sdl/software_painter.hpp"

namespace strata::detail {

void SoftwarePainter::read_surface(const PixelRect& area, Bitmap& pixels) {
    set_viewport(sdl_, area);
    read_pixels(sdl_, area, pixels);
}

void SoftwarePainter::write_surface(const PixelRect& area, const Bitmap& pixels) {
    set_viewport(sdl_, area);
    SDL_Texture* texture = texture_.at_least(sdl_, pixels.size);
    const SDL_Rect all = to_sdl({{}, pixels.size});
    must(SDL_UpdateTexture(texture, &all, pixels.row(0), pixels.pitch()), "hand over the picture");
    must(SDL_RenderCopy(sdl_, texture, &all, &all), "draw the picture");
}

}  // namespace strata::detail
