#include "base/check.hpp"
#include "sdl/calls.hpp"

#include <strata/folders.hpp>

#include <SDL_filesystem.h>

#include <memory>

namespace strata {

namespace {

std::filesystem::path take_folder(char* given, std::string_view action) {
    const std::unique_ptr<char, decltype(&SDL_free)> text(given, SDL_free);
    if (!text) detail::sdl_failed(action);
    return reinterpret_cast<const char8_t*>(text.get());
}

}  // namespace

std::filesystem::path program_folder() {
    const detail::ApiCall call;
    return take_folder(SDL_GetBasePath(), "find the program's folder");
}

std::filesystem::path player_folder(std::string_view studio, std::string_view game) {
    const detail::ApiCall call;
    if (game.empty()) detail::fail(ErrorCode::invalid_argument, "a game needs a name for its folder");
    return take_folder(SDL_GetPrefPath(std::string(studio).c_str(), std::string(game).c_str()),
                       "make the player's folder");
}

}  // namespace strata
