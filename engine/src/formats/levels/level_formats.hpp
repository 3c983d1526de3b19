// The entry points of the level formats, among which load_level chooses.
#pragma once

#include "formats/json.hpp"
#include "formats/levels/level_load.hpp"

namespace strata::detail {

// Gives the engine the images and clip sets that load_level would, and makes no layout.
void read_level_assets(Engine& engine, const std::filesystem::path& path, const LevelOptions& options);

// The project's "intGridCsv" arrays are packed.
Level load_ldtk(LevelLoad& load, const JsonFile& project);
void load_ldtk_assets(LevelLoad& load, const JsonFile& project);
std::vector<std::string> ldtk_level_names(const JsonFile& project);

// The map's "data" arrays are packed. Without JSON, the file is read as XML.
Level load_tiled(LevelLoad& load, const JsonFile* json);
void load_tiled_assets(LevelLoad& load, const JsonFile* json);
std::vector<std::string> tiled_level_names(const std::filesystem::path& path, const JsonFile* json);

}  // namespace strata::detail
