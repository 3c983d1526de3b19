// A window manager can shrink a window to nothing, but SDL refuses a program that asks for it. So the linker
// sends the engine's two questions about the size here, and the rest is done as SDL would do it.
#include "soak/empty_window.hpp"

#include <SDL.h>

namespace strata::soak {
namespace {

bool window_is_empty = false;

void zero_if_empty(int* width, int* height) {
    if (!window_is_empty) return;
    if (width != nullptr) *width = 0;
    if (height != nullptr) *height = 0;
}

void announce_size(const App& app) {
    SDL_Event event{};
    event.window.type = SDL_WINDOWEVENT;
    event.window.windowID = SDL_GetWindowID(SDL_RenderGetWindow(app.sdl_renderer()));
    event.window.event = SDL_WINDOWEVENT_SIZE_CHANGED;
    event.window.data1 = app.window_size().x;
    event.window.data2 = app.window_size().y;
    SDL_PushEvent(&event);
    const SDL_Rect all{0, 0, event.window.data1, event.window.data2};
    SDL_RenderSetViewport(app.sdl_renderer(), &all);
}

}  // namespace

EmptyWindow::EmptyWindow(App& app) : app_(app) {
    window_is_empty = true;
    announce_size(app_);
}

EmptyWindow::~EmptyWindow() {
    window_is_empty = false;
    announce_size(app_);
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

decltype(SDL_GetWindowSize) __real_SDL_GetWindowSize;
decltype(SDL_GetRendererOutputSize) __real_SDL_GetRendererOutputSize;

void __wrap_SDL_GetWindowSize(SDL_Window* window, int* width, int* height) {
    __real_SDL_GetWindowSize(window, width, height);
    zero_if_empty(width, height);
}

int __wrap_SDL_GetRendererOutputSize(SDL_Renderer* sdl, int* width, int* height) {
    const int result = __real_SDL_GetRendererOutputSize(sdl, width, height);
    if (SDL_GetRenderTarget(sdl) == nullptr) zero_if_empty(width, height);
    return result;
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace strata::soak
