// The clips of animated tile objects, made once in an engine for each tile of each tileset.
#pragma once

#include "formats/levels/level_builder.hpp"
#include "formats/tiled/map.hpp"

#include <strata/clip.hpp>

namespace strata::detail::tiled {

// A state of the builder.
class TileClips {
public:
    explicit TileClips(LevelBuilder& builder) : builder_(builder) {}

    // Plays the animation of an object's tile, unless its type shows something else.
    void animate(Instance instance, const TileUse& use);
    // The clips of a tile, which must have frames.
    ClipSet of(const TileUse& use);

private:
    LevelBuilder& builder_;
    std::map<const TileKind*, ClipSet> sets_;
    std::shared_ptr<const AssetRecipe> recipe_;
};

}  // namespace strata::detail::tiled
