// The entry points of the level formats, among which load_level chooses.
#pragma once

#include "formats/json.hpp"
#include "formats/levels/level_load.hpp"

namespace strata::detail {

// The project's "intGridCsv" arrays are packed.
Level load_ldtk(LevelLoad& load, const JsonFile& project);
std::vector<std::string> ldtk_level_names(const JsonFile& project);

// The map's "data" arrays are packed. Without JSON, the file is read as XML.
Level load_tiled(LevelLoad& load, const JsonFile* json);
std::vector<std::string> tiled_level_names(const std::filesystem::path& path, const JsonFile* json);

}  // namespace strata::detail
