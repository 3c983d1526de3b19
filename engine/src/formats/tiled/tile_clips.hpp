// The clips of animated tile objects, made once in an engine for each kind of tile. Saves find them by name,
// so that depends on nothing but the tile.
#pragma once

#include "formats/tiled/map.hpp"

#include <strata/clip.hpp>

namespace strata::detail::tiled {

class TileClips {
public:
    // Plays the animation of an object's tile, unless its type shows something else.
    void animate(Instance instance, const Object& object);

private:
    std::map<const TileDef*, ClipSet> sets_;
};

}  // namespace strata::detail::tiled
