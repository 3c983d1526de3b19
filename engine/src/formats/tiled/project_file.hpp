#pragma once

#include "formats/levels/level_load.hpp"

namespace strata::detail::tiled {

// The nearest .tiled-project that a map belongs to: one beside it, or one in a folder above it, unless that
// lists only other folders, all of which exist. Empty if there is none.
std::filesystem::path find_project_file(LevelLoad& load);

}  // namespace strata::detail::tiled
