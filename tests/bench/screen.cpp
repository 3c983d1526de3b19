#include "screen.hpp"

#include <SDL.h>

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

std::vector<strata::ObjectType> define_sprites(strata::Engine& engine, strata::Vec2 origin) {
    std::vector<strata::ObjectType> types(image_count);
    for (int image = 0; strata::ObjectType & type : types) {
        type = engine.define({.name = std::to_string(image),
                              .image = engine.make_image({image_side, image_side}, strip(image, 1)),
                              .origin = origin});
        ++image;
    }
    return types;
}

std::uint64_t picture_digest(const std::uint8_t* pixels) {
    std::uint64_t digest = 0;
    for (int count = 0; count < Screen::size.x * Screen::size.y; ++count, pixels += sizeof(Color))
        digest = mix(digest, static_cast<std::uint64_t>(pixels[0] << 16 | pixels[1] << 8 | pixels[2]));
    return digest;
}

Screen::Screen() {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(size.x, size.y, SDL_WINDOW_HIDDEN, &window_, &sdl) != 0) {
        throw std::runtime_error(SDL_GetError());
    }
    context_ = SDL_GL_GetCurrentContext();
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
    if (SDL_RenderFlush(sdl) != 0) throw std::runtime_error(SDL_GetError());
    return fills_pixels() ? picture_digest(&pixels().front().r) : 0;
}

std::vector<Color> Screen::pixels() const {
    std::vector<Color> pixels(std::size_t{size.x} * size.y);
    if (SDL_RenderReadPixels(sdl, nullptr, SDL_PIXELFORMAT_RGBA32, pixels.data(),
                             size.x * int{sizeof(Color)}) != 0)
        throw std::runtime_error(SDL_GetError());
    return pixels;
}

void Screen::make_current() const {
    SDL_GL_MakeCurrent(window_, context_);
}

void Screen::without_context(const std::function<void()>& work) const {
    SDL_GL_MakeCurrent(window_, nullptr);
    work();
    make_current();
}

}  // namespace bench
