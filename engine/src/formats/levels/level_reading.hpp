// The half of loading a level that touches no engine.
#pragma once

#include "formats/levels/level_data.hpp"
#include "formats/worlds/level_list.hpp"

namespace strata::detail {

// The result takes over the warnings.
LevelData read_level(const LevelList& list, std::size_t index, const ReadOptions& options,
                     const FileFinder::Redirect& redirect, Warnings& warnings);
// The same, as LevelOptions::level picks it from a file.
LevelData read_level(const std::filesystem::path& path, const std::string& level, const ReadOptions& options,
                     const FileFinder::Redirect& redirect, Warnings& warnings);

// The formats' own readers.
LevelData read_ldtk(LevelLoad& load, const ldtk::ProjectFile& project, std::size_t index);
LevelData read_tiled(LevelLoad& load);

}  // namespace strata::detail
