#include "base/check.hpp"
#include "base/portable_path.hpp"
#include "sdl/calls.hpp"
#include "sdl/error_report.hpp"

#include <strata/folders.hpp>

#include <SDL_filesystem.h>

#include <memory>

namespace strata {

namespace {

std::filesystem::path take_folder(char* given, std::string name, std::string_view action) {
    const std::unique_ptr<char, decltype(&SDL_free)> text(given, SDL_free);
    if (!text) detail::sdl_failed(action);
    std::filesystem::path folder = reinterpret_cast<const char8_t*>(text.get());
    detail::name_folder(folder, std::move(name));
    return folder;
}

}  // namespace

std::filesystem::path program_folder() {
    const detail::ApiCall call;
    return take_folder(SDL_GetBasePath(), "<program>", "find the program's folder");
}

std::filesystem::path player_folder(std::string_view studio, std::string_view game) {
    const detail::ApiCall call;
    if (game.empty()) detail::fail(ErrorCode::invalid_argument, "a game needs a name for its folder");
    std::filesystem::path folder = take_folder(
        SDL_GetPrefPath(std::string(studio).c_str(), std::string(game).c_str()),
        "<player/" + std::string(studio) + "/" + std::string(game) + ">", "make the player's folder");
    detail::note_player_folder(folder);
    return folder;
}

}  // namespace strata
