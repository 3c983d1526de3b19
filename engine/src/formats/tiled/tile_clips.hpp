// The clips of animated tile objects, made once in an engine for each tile of each tileset.
#pragma once

#include "formats/tiled/map.hpp"

#include <strata/clip.hpp>

namespace strata::detail::tiled {

class TileClips {
public:
    // Plays the animation of an object's tile, unless its type shows something else.
    void animate(Instance instance, const Object& object);
    // The clips of an object's tile, which must have frames.
    ClipSet of(Engine& engine, const Object& object);

private:
    std::map<const TileDef*, ClipSet> sets_;
};

}  // namespace strata::detail::tiled
