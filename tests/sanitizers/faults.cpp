// Commits the fault that its argument names, beside a real OpenGL renderer, to show that the sanitizers
// stop on Strata's faults and not on the driver's habits.
#define SDL_MAIN_HANDLED  // or SDL.h renames `main` on Windows
#include <SDL.h>

#include <limits>
#include <string_view>
#include <vector>

int main(int argc, char** argv) {
    const std::string_view fault = argc > 1 ? argv[1] : "";

    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_Window* window = SDL_CreateWindow("faults", 0, 0, 16, 16, 0);
    SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    if (renderer == nullptr) return 1;
    SDL_RenderFillRect(renderer, nullptr);
    SDL_RenderPresent(renderer);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();

    if (fault == "leak") {
        // Several, since a pointer left on the stack can hide one.
        for (int i = 0; i < 8; ++i) SDL_CreateRGBSurfaceWithFormat(0, 4, 4, 32, SDL_PIXELFORMAT_RGBA32);
    }
    if (fault == "overflow") {
        SDL_Log("%d", std::numeric_limits<int>::max() - 1 + argc);
        SDL_Log("survived");
    }
    if (fault == "dangling") {
        std::vector<int> numbers(1);
        const int& first = numbers.front();
        numbers.resize(1000);
        SDL_Log("%d survived", first);
    }
    return 0;
}
