// Tiled's .world files, which place maps by a list or by patterns in their names.
#pragma once

#include "formats/json.hpp"

#include <strata/formats/world.hpp>

namespace strata::detail::tiled {

// Opens no map, so bounds that the file does not give have no size. Throws `bad_file` if there are no maps.
std::vector<LevelInfo> read_world(const JsonFile& file);

}  // namespace strata::detail::tiled
