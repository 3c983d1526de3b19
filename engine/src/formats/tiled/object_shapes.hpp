// The shapes of tile objects, which all the objects of one tile share.
#pragma once

#include "formats/tiled/map.hpp"

namespace strata::detail::tiled {

// Whether a tile's shape becomes a child of a tile object of some type.
inline bool is_child_shape(const TileCollider& shape, ObjectType own_type) {
    return shape.type && shape.type != own_type;
}

class ObjectShapes {
public:
    explicit ObjectShapes(LevelLoad& load) : load_(load) {}

    // What a tile object itself collides by; nothing if all its tile's shapes are of other types.
    std::optional<Shape> own(const Object& object);
    // Gives it a child for each of those.
    void add_typed(Instance instance, const Object& object, LevelBuilder& builder);

private:
    struct Shapes {
        std::optional<Shape> own{};
        std::vector<std::pair<std::size_t, Shape>> typed{};  // with their places in the tile
    };

    // In fractions of the tile.
    const Shapes& of(const Object& object);

    LevelLoad& load_;
    std::map<std::pair<const TileKind*, ObjectType>, Shapes> known_;
};

}  // namespace strata::detail::tiled
