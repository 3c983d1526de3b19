// The answers of LevelOptions::redirect. A save keeps them, since loading one runs none of the game's hooks.
#pragma once

#include "formats/file_finder.hpp"

#include <strata/fwd.hpp>

namespace strata::detail {

struct MovedFile {
    std::filesystem::path from, to;  // from the level's folder, with which they may move
    std::filesystem::path whole;     // for a file that stays where it is when the level moves

    void fields(Archive& archive);
};

std::vector<MovedFile> moved_files(const std::filesystem::path& level, const FileFinder& finder);
// Gives the same answers for the level where it is now.
FileFinder::Redirect redirect_again(const std::filesystem::path& level, const std::vector<MovedFile>& moved);

}  // namespace strata::detail
