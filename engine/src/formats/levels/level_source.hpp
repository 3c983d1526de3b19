// Where a level's layout came from, so that loading a save can load the level's assets again.
#pragma once

#include "formats/levels/moved_files.hpp"

#include <strata/fwd.hpp>
#include <strata/image_def.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace strata::detail {

// A state of the layout. It is no part of a state hash, and its fields need no layout.
struct LevelSource {
    // Where to look for the file, in order. There are several if it lies outside the program's folder, since
    // it may move with the working directory, with the program, or not at all.
    std::vector<std::filesystem::path> paths;
    std::filesystem::path from_program;  // a way that leaves the program's folder; tried before the last path
    std::string level;                   // in an LDtk project
    ImageDef image_def;
    std::vector<MovedFile> moved{};

    void fields(Archive& archive);
};

LevelSource source_of_level(const std::filesystem::path& path, std::string level, const ImageDef& image_def);
// Notes that the engine has all of a level's assets.
void mark_level_loaded(Engine& engine, const LevelSource& source);

// Gives the engine a level's images, types and clip sets, unless it has loaded that level before. It makes no
// layout, so none of the game's code runs. Throws as load_level does, and so `not_found` if the file is gone;
// the engine has the levels' types and components even then.
void load_level_assets(Engine& engine, const LevelSource& source);

}  // namespace strata::detail
