#pragma once

#include "formats/levels/level_load.hpp"
#include "formats/tiled/node.hpp"

namespace strata::detail::tiled {

// Throws `limit_exceeded` if the pictures of a map, its tilesets and its templates are too large together. It
// decodes none, and leaves every other fault to the reader.
void check_picture_sizes(LevelLoad& load, const Node& map);
// For a tileset that the parts of a stream share, and that is therefore left out of the above.
void check_tileset_pictures(LevelLoad& load, const Node& reference);

}  // namespace strata::detail::tiled
