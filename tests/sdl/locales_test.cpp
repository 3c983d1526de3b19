#include "support/checks.hpp"

#include <strata/strata.hpp>

#include <SDL_hints.h>

TEST_CASE("a window brings the system's languages, unless the game has named its own") {
    const auto preferred_with = [](const std::vector<std::string>& own, bool headless) {
        strata::Engine engine;
        set_preferred_languages(engine, own);
        const strata::App app(engine, {.size = {64, 48}, .headless = headless});
        return preferred_languages(engine);
    };
    SDL_SetHint(SDL_HINT_PREFERRED_LOCALES, "pt_BR,de");
    CHECK(preferred_with({}, false) == std::vector<std::string>{"pt_BR", "de"});
    CHECK(preferred_with({"fr"}, false) == std::vector<std::string>{"fr"});
    CHECK(preferred_with({}, true).empty());
    SDL_ResetHint(SDL_HINT_PREFERRED_LOCALES);
}
