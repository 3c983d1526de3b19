/// @file
/// Where a game's files are, wherever it is started from.
#pragma once

#include <filesystem>
#include <string_view>

namespace strata {

/// The folder that the running program is in, for assets; in a macOS bundle, its Resources. Throws `platform`
/// if the system cannot tell.
std::filesystem::path program_folder();

/// The player's own folder for a game's settings and saves, which is made if need be. The names are UTF-8.
/// Throws `invalid_argument` if the game's is empty, and `platform` if the folder cannot be made.
std::filesystem::path player_folder(std::string_view studio, std::string_view game);

}  // namespace strata
