// Closes a game's window once it has shown some frames. The linker sends the engine's calls here.
#include <SDL_events.h>
#include <SDL_render.h>

// NOLINTNEXTLINE(readability-identifier-naming): the linker's name
extern "C" void __wrap_SDL_RenderPresent(SDL_Renderer* /*sdl*/) {
    static int frames = 0;
    if (++frames != 10) return;
    SDL_Event quit{};
    quit.type = SDL_QUIT;
    SDL_PushEvent(&quit);
}
