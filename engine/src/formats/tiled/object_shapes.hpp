// The shapes of tile objects, which all the objects of one tile share.
#pragma once

#include "formats/levels/level_builder.hpp"
#include "formats/tiled/map.hpp"

namespace strata::detail::tiled {

// A state of the builder.
class ObjectShapes {
public:
    explicit ObjectShapes(LevelBuilder& builder) : builder_(builder) {}

    struct Shapes {
        // What a tile object itself collides by; nothing if all its tile's shapes are of other types.
        std::optional<Shape> own{};
        std::vector<std::pair<std::size_t, Shape>> typed{};  // with their places in the tile
    };

    // In fractions of the tile, for an object of a class.
    const Shapes& of(const TileKind& kind, const std::string& class_name);
    // Gives an object a child for each typed one.
    void add_typed(Instance instance, const TileKind& kind, const std::string& class_name);

private:
    LevelBuilder& builder_;
    std::map<std::pair<const TileKind*, ObjectType>, Shapes> known_;
};

}  // namespace strata::detail::tiled
