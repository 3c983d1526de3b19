// A kind of tile with what drawing and colliding need worked out, and where it lies in a cell.
#pragma once

#include "tilemap/tile_chunks.hpp"

#include <strata/tilemap.hpp>

namespace strata::detail {

inline PackedTile pack(Tile tile) {
    if (tile.id == 0) return 0;
    return tile.id << 6 | PackedTile{tile.sixth_turns} << 3 | PackedTile{tile.transpose} << 2 |
           PackedTile{tile.flip_y} << 1 | PackedTile{tile.flip_x};
}

inline Tile unpack(PackedTile bits) {
    return {bits >> 6, (bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0,
            static_cast<std::uint8_t>(bits >> 3 & 7)};
}

class TileKind {
public:
    struct Picture {
        Image image;
        Vec2 size{};       // zero: the cell's
        double until = 0;  // seconds into the loop
    };

    // The definition outlives it. Throws for a bad number.
    explicit TileKind(const TileDef& def);

    const TileDef& definition() const { return *def_; }

    const Picture& picture_at(double seconds) const {
        return pictures_.size() == 1 ? pictures_[0] : frame_at(seconds);
    }
    // Before any sixth turns.
    Rect place(const Picture& picture, Tile tile, const Rect& cell) const {
        Vec2 size = picture.size == Vec2{} ? cell.size() : picture.size;
        if (tile.transpose) std::swap(size.x, size.y);
        const Vec2 anchor = Vec2{cell.min.x, cell.max.y} + def_->offset;
        return {{anchor.x, anchor.y - size.y}, {anchor.x + size.x, anchor.y}};
    }
    ShapePart part(std::size_t shape, Tile tile, const Rect& cell) const;

    // Boxes around all its pictures, and all its shapes.
    Rect picture_bounds(Tile tile, const Rect& cell) const;
    Rect shape_bounds(Tile tile, const Rect& cell) const;

private:
    const Picture& frame_at(double seconds) const;

    const TileDef* def_;
    std::vector<Picture> pictures_;  // at least one
    std::vector<Shape> transposed_shapes_;
};

struct TilesetData {
    // Fills `kinds`. Throws as Tileset does.
    void make_kinds();
    void fields(Archive& archive);

    // The id is from 1 to `highest_id`.
    const TileKind& kind(std::uint32_t id) const { return id <= gapless ? kinds[id - 1] : find_kind(id); }
    const TileKind& find_kind(std::uint32_t id) const;

    TilesetDef def;
    std::vector<TileKind> kinds;  // as `def.tiles`
    std::uint32_t highest_id = 0;
    std::uint32_t gapless = 0;  // no id up to this is left out
    bool has_typed_shapes = false;
};

}  // namespace strata::detail
