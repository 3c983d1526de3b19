// Preloaded into a game, this stands between it and SDL. It counts the colours of one frame, and then asks
// the game to quit as a player would, by closing the window.
#include <SDL_events.h>
#include <SDL_render.h>
#include <dlfcn.h>

#include <cstdint>
#include <cstdio>
#include <unordered_set>
#include <vector>

namespace {

constexpr int last_frame = 10;

std::size_t count_colours(SDL_Renderer* sdl) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(sdl, &width, &height);
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    if (SDL_RenderReadPixels(sdl, nullptr, SDL_PIXELFORMAT_RGB888, pixels.data(), width * 4) != 0) return 0;
    std::unordered_set<std::uint32_t> colours;
    for (const std::uint32_t pixel : pixels) colours.insert(pixel & 0xFF'FFFF);
    return colours.size();
}

}  // namespace

extern "C" void SDL_RenderPresent(SDL_Renderer* renderer) {
    static int frames = 0;
    if (++frames == last_frame) {
        std::printf("colours on screen: %zu\n", count_colours(renderer));
        SDL_Event quit{};
        quit.type = SDL_QUIT;
        SDL_PushEvent(&quit);
    }
    reinterpret_cast<decltype(&SDL_RenderPresent)>(dlsym(RTLD_NEXT, "SDL_RenderPresent"))(renderer);
}
