// Strata inside a program's own SDL window and loop, with SDL's drawing before and after it.
// Click the stars. SDL draws the background, and the bar that counts them.
#include <strata/strata.hpp>

#define SDL_MAIN_HANDLED  // or SDL.h renames `main` on Windows
#include <SDL.h>

#include <chrono>

using namespace strata;

namespace {

void run(SDL_Window* window, SDL_Renderer* sdl) {
    Engine engine;
    const Image gems = engine.load_image("assets/gems-red.png", {.filtering = Filtering::linear});
    const ObjectType star =
        engine.define({.name = "star", .image = gems.region({144, 0}, {48, 48}), .components = {Wrap{}}});
    const Layout layout = engine.add_layout({.name = "stars"});
    const Layer layer = layout.add_layer({.name = "stars"});
    Random& random = layout.random();
    for (int made = 0; made < 60; ++made)
        layer.spawn(star, random.point_in({{0, 0}, {854, 480}}))
            .add(Bullet{.speed = 80, .direction = random.direction()});
    layout.on_tick([&](double) {
        if (!engine.input().pressed(MouseButton::left)) return;
        layout.query_point(engine.input().pointer(layer), star, [](Instance clicked) { clicked.destroy(); });
    });

    add_label(layout, "Click the stars", {.panel = true}, {.anchor = Anchor::top});

    Renderer renderer(engine, sdl);
    SdlInput devices(engine, window, renderer);
    auto before = std::chrono::steady_clock::now();
    for (bool open = true; open;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            open = open && event.type != SDL_QUIT;
            devices.handle(event);
        }
        devices.update();
        const auto now = std::chrono::steady_clock::now();
        engine.advance(std::chrono::duration<double>(now - before).count());
        before = now;

        SDL_SetRenderDrawColor(sdl, 30, 33, 69, 255);
        SDL_RenderClear(sdl);
        renderer.draw(layout, {.clear = false});  // it leaves SDL's state as it found it
        const SDL_Rect bar{16, 452, 4 * static_cast<int>(layout.count(star)), 12};
        SDL_SetRenderDrawColor(sdl, 247, 197, 72, 255);
        SDL_RenderFillRect(sdl, &bar);
        SDL_RenderPresent(sdl);
    }
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
    SDL_SetMainReady();
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window =
        SDL_CreateWindow("Embedding", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 854, 480, 0);
    SDL_Renderer* sdl = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (sdl == nullptr) {
        SDL_Log("cannot open a window: %s", SDL_GetError());
        return 1;
    }
    run(window, sdl);
    SDL_DestroyRenderer(sdl);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
