// The entry points of the level formats, among which load_level chooses.
#pragma once

#include "formats/ldtk/project_file.hpp"
#include "formats/levels/level_load.hpp"

namespace strata::detail {

// Gives the engine the images and clip sets that load_level would, and makes no layout.
void read_level_assets(Engine& engine, const std::filesystem::path& path, const LevelOptions& options);

Level load_ldtk(LevelLoad& load, const ldtk::ProjectFile& project);
void load_ldtk_assets(LevelLoad& load, const ldtk::ProjectFile& project);

Level load_tiled(LevelLoad& load);
void load_tiled_assets(LevelLoad& load);

}  // namespace strata::detail
