#include "sdl/frame_limiter.hpp"

#ifdef __EMSCRIPTEN__
#include <SDL_hints.h>

// In cmake/shipping/web/runtime.js. It suspends the whole stack until the browser wants its next picture.
extern "C" void strata_await_frame();
#else
#include <thread>
#endif

namespace strata::detail {

void FrameLimiter::wait(double frames_per_second) {
    const Clock::time_point due =
        frames_per_second > 0 ? next_start(Clock::now(), frames_per_second) : Clock::time_point{};
#ifdef __EMSCRIPTEN__
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0");  // or SDL would wait as well, on a timer
    // The page shows nothing and hears nothing until it gets its turn, so this waits even with no limit.
    strata_await_frame();
    while (Clock::now() < due) strata_await_frame();
#else
    std::this_thread::sleep_until(due);
#endif
}

}  // namespace strata::detail
