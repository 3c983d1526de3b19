// Preloaded into a game, this stands between it and SDL. It plays the game for a fixed number of frames,
// counts the colours of the last, and then asks the game to quit as a player would, by closing the window.
//
// From the environment it takes PLAY, a line of plays.txt, and PICTURE, a PNG file for the last frame.
#include <SDL_events.h>
#include <SDL_image.h>
#include <SDL_render.h>
#include <dlfcn.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <string>
#include <unordered_set>

namespace {

constexpr int last_frame = 30;
constexpr std::chrono::milliseconds frame_time{100};
std::atomic<int> frames = 0;

[[noreturn]] void give_up(const std::string& cause) {
    std::fprintf(stderr, "frame_watcher: %s\n", cause.c_str());
    std::_Exit(1);
}

// Sends the event of a key, a mouse button or a place for the pointer.
void send(SDL_Window* window, const std::string& what, bool down) {
    static SDL_Point pointer{};
    const Uint32 id = SDL_GetWindowID(window);
    const Uint8 state = down ? SDL_PRESSED : SDL_RELEASED;
    SDL_Event event{};
    if (char comma = 0; what.find(',') != std::string::npos) {
        if (!down) return;
        std::istringstream(what) >> pointer.x >> comma >> pointer.y;
        event.motion = {SDL_MOUSEMOTION, 0, id, 0, 0, pointer.x, pointer.y, 0, 0};
    } else if (what == "click" || what == "right-click") {
        const Uint8 button = what == "click" ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT;
        const Uint32 type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
        event.button = {type, 0, id, 0, button, state, 1, 0, pointer.x, pointer.y};
    } else {
        const SDL_Scancode key = SDL_GetScancodeFromName(what.c_str());
        if (key == SDL_SCANCODE_UNKNOWN) give_up("there is no key " + what);
        const Uint32 type = down ? SDL_KEYDOWN : SDL_KEYUP;
        event.key = {type, 0, id, state, 0, 0, 0, {key, SDL_GetKeyFromScancode(key), 0, 0}};
    }
    SDL_PushEvent(&event);
}

void play(SDL_Window* window, const std::string& line) {
    std::istringstream steps(line);
    for (std::string step; steps >> step;) {
        std::istringstream parts(step);
        int from = 0;
        char mark = 0;
        parts >> from >> mark;
        int until = from + 1;
        if (mark == '-') parts >> until >> mark;
        std::string what;
        if (mark != ':' || !(parts >> what)) give_up("cannot read the step " + step);
        if (frames == from || frames == until) send(window, what, frames == from);
    }
}

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

Surface make_surface(int width, int height) {
    Surface made(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888),
                 SDL_FreeSurface);
    if (!made) give_up(SDL_GetError());
    return made;
}

Surface read_frame(SDL_Renderer* sdl) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(sdl, &width, &height);
    Surface frame = make_surface(width, height);
    if (SDL_RenderReadPixels(sdl, nullptr, frame->format->format, frame->pixels, frame->pitch) != 0)
        give_up(SDL_GetError());
    return frame;
}

std::size_t count_colours(const SDL_Surface& frame) {
    const auto* pixels = static_cast<const std::uint32_t*>(frame.pixels);
    std::unordered_set<std::uint32_t> colours;
    for (int at = 0; at < frame.w * frame.h; ++at) {
        if (at == 0 || pixels[at] != pixels[at - 1]) colours.insert(pixels[at] & 0xFF'FFFF);
    }
    return colours.size();
}

void save_at_half_size(SDL_Surface& frame, const char* path) {
    const Surface half = make_surface(frame.w / 2, frame.h / 2);
    if (SDL_SoftStretchLinear(&frame, nullptr, half.get(), nullptr) != 0 ||
        IMG_SavePNG(half.get(), path) != 0)
        give_up(SDL_GetError());
}

}  // namespace

// Only frames move the game's clock, so it runs the same ticks on any machine and never waits.
std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
    return time_point(std::chrono::hours(1) + frames.load() * frame_time);
}

extern "C" void SDL_RenderPresent(SDL_Renderer* renderer) {
    ++frames;
    if (const char* line = std::getenv("PLAY")) play(SDL_RenderGetWindow(renderer), line);
    if (frames == last_frame) {
        const Surface frame = read_frame(renderer);
        std::printf("colours on screen: %zu\n", count_colours(*frame));
        if (const char* path = std::getenv("PICTURE")) save_at_half_size(*frame, path);
        SDL_Event quit{};
        quit.type = SDL_QUIT;
        SDL_PushEvent(&quit);
    }
    reinterpret_cast<decltype(&SDL_RenderPresent)>(dlsym(RTLD_NEXT, "SDL_RenderPresent"))(renderer);
}
