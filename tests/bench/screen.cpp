#include "screen.hpp"

#include <SDL.h>

#include <array>
#include <stdexcept>

namespace bench {

using strata::Color;

std::vector<Color> strip(int first, int count) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    std::vector<Color> pixels;
    for (int y = 0; y < image_side; ++y) {
        for (int x = 0; x < image_side * count; ++x) {
            pixels.push_back({byte((first + x / image_side) * 32), byte(x % image_side * 8), byte(y * 8)});
        }
    }
    return pixels;
}

Screen::Screen() {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(size.x, size.y, SDL_WINDOW_HIDDEN, &window_, &sdl) != 0) {
        throw std::runtime_error(SDL_GetError());
    }
}

Screen::~Screen() {
    SDL_DestroyRenderer(sdl);
    SDL_DestroyWindow(window_);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

SDL_Texture* Screen::texture(int first, int count) const {
    const int width = image_side * count;
    SDL_Texture* const made =
        SDL_CreateTexture(sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, image_side);
    SDL_UpdateTexture(made, nullptr, strip(first, count).data(), width * static_cast<int>(sizeof(Color)));
    SDL_SetTextureBlendMode(made, SDL_BLENDMODE_BLEND);
    return made;
}

void Screen::clear() const {
    SDL_SetRenderDrawColor(sdl, 0, 0, 0, 255);
    SDL_RenderClear(sdl);
}

std::uint64_t Screen::finish() const {
    static const bool fills_pixels = SDL_getenv("GALLIUM_NOOP") == nullptr;
    if (!fills_pixels) return static_cast<std::uint64_t>(SDL_RenderFlush(sdl));
    std::array<std::uint32_t, 256> pixels{};
    const SDL_Rect patch{600, 300, 16, 16};
    SDL_RenderReadPixels(sdl, &patch, SDL_PIXELFORMAT_RGBA32, pixels.data(), 64);
    std::uint64_t digest = 0;
    for (const std::uint32_t pixel : pixels) digest = mix(digest, pixel);
    return digest;
}

}  // namespace bench
