/// @file
/// What a slot menu shows of a save.
#pragma once

#include <strata/fwd.hpp>
#include <strata/thumbnail.hpp>

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>

namespace strata {

/// The most that a SaveHeader may take. Its thumbnail takes four bytes a pixel.
inline constexpr std::size_t max_save_header_bytes = std::size_t{1} << 20;

/// The game's own description of a save. The engine stores it and gives it no meaning.
struct SaveHeader {
    std::string level{};                                      ///< Where the player is.
    double play_time = 0;                                     ///< In seconds.
    std::map<std::string, std::string, std::less<>> notes{};  ///< Anything else, as text by name.
    Thumbnail thumbnail{};                                    ///< See App::thumbnail.

    bool operator==(const SaveHeader&) const = default;
};

/// Reads a save's header, and nothing of the rest, which may yet turn out to be damaged. A save that has no
/// header gives an empty one. It goes through Engine::files, and throws as `load_game` does for a bad file.
SaveHeader read_save_header(Engine& engine, const std::filesystem::path& path);

}  // namespace strata
