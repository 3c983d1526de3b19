// The programs open windows and a sound device. However they are started, they get ones that nobody else
// sees.
#include <SDL_stdinc.h>

namespace {

[[maybe_unused]] const int drivers_chosen =
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1) + SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
// Or on Windows the software renderer would hand that window to Direct3D.
[[maybe_unused]] const int kept_in_memory = SDL_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);

}  // namespace
