/// @file
/// The kinds of tile that tilemaps are made from.
#pragma once

#include <strata/image.hpp>
#include <strata/object_type.hpp>
#include <strata/shape.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace strata {

namespace detail {
struct TilesetData;
}

/// One collision shape of a tile. It is flipped and turned with the tile.
struct TileCollider {
    Shape shape{};  ///< In fractions of `area`.
    Rect area{};    ///< In pixels from the top-left corner of the tile as drawn. Zero: all of the tile.
    /// Null: it collides as the map. Otherwise as a child of the map that has this type, and so its
    /// components, such as JumpThrough. The map spawns one for each type when it first holds such a tile.
    ObjectType type{};
};

/// One picture of an animated tile.
struct TileFrame {
    Image image{};          ///< Null shows nothing.
    double duration = 0.1;  ///< Positive seconds.
};

/// One kind of tile. Its bottom-left corner lies at that of its cell's box, so a tall tile reaches upwards.
struct TileDef {
    Image image{};  ///< Null: not drawn.
    Vec2 size{};    ///< As drawn. Zero: that of the image shown, or of the cell if there is none.
    Vec2 offset{};  ///< Moves picture and shapes, in pixels.
    Color tint{};   ///< Multiplies the picture.
    bool cell_collides = false;          ///< Whether its whole cell collides, whatever the cell's shape.
    std::vector<TileCollider> shapes{};  ///< What collides otherwise: a slope is one triangle.
    std::vector<TileFrame> frames{};     ///< If any, they loop by the layout's time instead of the image.
    /// What its whole cell collides as, where it does. See TileCollider::type.
    ObjectType cell_type{};
};

/// Options for Tileset.
struct TilesetDef {
    std::string name{};            ///< For messages.
    std::vector<TileDef> tiles{};  ///< The first has id 1, unless `ids` says otherwise.
    /// If not empty, the id of each, in rising order. An id that is left out is a blank tile, which takes no
    /// memory.
    std::vector<std::uint32_t> ids{};
};

/// How tiles lie in a sheet. See cut_tiles.
struct TileSheetDef {
    glm::ivec2 cell_size{16, 16};  ///< Of one tile, in pixels.
    glm::ivec2 margin{};           ///< Pixels before the first.
    glm::ivec2 spacing{};          ///< Pixels between two.
};

/// One TileDef for each whole tile of a sheet, row by row. Throws `invalid_argument` if none fits.
std::vector<TileDef> cut_tiles(Image image, const TileSheetDef& sheet);

/// Numbered kinds of tile. A tileset never changes, and copies share their data.
class Tileset {
public:
    /// The most kinds of tile in a set, and the highest id.
    static constexpr std::size_t max_tiles = (1 << 26) - 1;

    /// One with no tiles.
    Tileset();
    /// Throws `invalid_argument` for a bad number, naming the tile, and `limit_exceeded` past `max_tiles`.
    explicit Tileset(TilesetDef def);

    /// The name that it was made with.
    std::string_view name() const;
    /// How many kinds it has, blank ones included. Their ids run from 1 to this.
    std::uint32_t kind_count() const;
    /// Throws `not_found` for an id that it does not have.
    const TileDef& tile(std::uint32_t id) const;

private:
    friend class Archive;
    friend class Tilemap;

    void fields(Archive& archive);

    std::shared_ptr<const detail::TilesetData> data_;
};

}  // namespace strata
