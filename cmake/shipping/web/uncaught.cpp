// A browser hands an exception that leaves main to the page, which shows it and then calls this for the log.
#include <strata/error_report.hpp>

#include <SDL_hints.h>
#include <emscripten.h>

extern "C" EMSCRIPTEN_KEEPALIVE void strata_log_uncaught(const char* message) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");  // for no second dialog
    strata::report_error(message);
}
