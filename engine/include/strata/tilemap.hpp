/// @file
/// Grids of tiles that draw and collide as one instance.
#pragma once

#include <strata/compound_shape.hpp>
#include <strata/detail/component_type.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/drawable.hpp>
#include <strata/sorted_pieces.hpp>
#include <strata/tile_grid.hpp>
#include <strata/tileset.hpp>

#include <concepts>
#include <span>

namespace STRATA_ONE_PER_PROGRAM strata {

namespace detail {
class ChunkEdits;
class TypedShapes;
}  // namespace detail

/// What one cell holds. The picture is transposed, flipped and turned, in that order.
struct Tile {
    std::uint32_t id = 0;    ///< In the tileset; 0 is an empty cell.
    bool flip_x = false;     ///< Mirrored left to right.
    bool flip_y = false;     ///< Mirrored top to bottom.
    bool transpose = false;  ///< With x and y swapped. Together with `flip_x`, a clockwise quarter turn.
    std::uint8_t sixth_turns = 0;  ///< Clockwise steps of 60 degrees about its middle, up to 5, for hexagons.

    /// Whether the cell holds a tile.
    explicit operator bool() const { return id != 0; }
    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
    bool operator==(const Tile&) const = default;
};

/// The order in which an orthogonal map's tiles are drawn: along each row, then from row to row. It shows
/// only where tiles overlap. Other orientations are drawn from the top of the screen down.
enum class TileOrder { right_down, right_up, left_down, left_up };

/// Options for Tilemap.
struct TilemapDef {
    Tileset tileset{};                        ///< The kinds of tile.
    TileGrid grid{};                          ///< The size and shape of the cells.
    TileOrder order = TileOrder::right_down;  ///< Which of two tiles that overlap is in front.
    bool cells_collide = false;  ///< Whether each tile that has no shapes collides as its whole cell.
    /// Whether a y-sorted layer sorts each row of tiles among its instances, rather than the map as a whole.
    /// A row counts by the bottom of its cells, or by their middle if they are diamonds or hexagons.
    bool y_sort = false;
    double y_sort_offset = 0;  ///< Sorts each row as if it were this many pixels lower, as treetops need.
};
template <> inline constexpr bool detail::only_describes_a_component<TilemapDef> = true;

/// A drawable that shows tiles, and collides by their shapes in every query, ray and sweep. To stop
/// bodies, its instance needs `Solid` or `JumpThrough`, as a sprite does.
///
/// It has no size: cells exist wherever tiles are set, in chunks that are made on demand and freed when
/// empty. Drawing and colliding cost only the tiles in reach, and animated tiles need no ticking. On an
/// instance of no size, the grid's (0,0) is at the instance's position.
///
/// A cell beyond TileGrid::max_coordinate throws `limit_exceeded`, and an id that the tileset lacks
/// `not_found`.
class Tilemap final : public Drawable, private CompoundShape, private SortedPieces {
public:
    /// The most cells that one call of `fill` or `set_tiles` may cover: 16,384 by 16,384.
    static constexpr std::size_t max_block = 1 << 28;

    /// Throws `invalid_argument` for a grid that is not valid.
    explicit Tilemap(TilemapDef def = {});
    Tilemap(const Tilemap& other);
    Tilemap(Tilemap&& other) noexcept;
    Tilemap& operator=(Tilemap other);
    ~Tilemap() override;

    /// What it was made with, as changed since.
    const TilemapDef& definition() const { return def_; }
    /// Whether each tile that has no shapes collides as its whole cell.
    bool cells_collide() const { return def_.cells_collide; }
    void set_cells_collide(bool collide);
    /// Whether a y-sorted layer sorts it row by row. See TilemapDef.
    bool y_sort() const { return def_.y_sort; }
    void set_y_sort(bool y_sort, double offset = 0);

    /// What a cell holds; an empty Tile for any cell that was never set.
    Tile tile(glm::ivec2 cell) const;
    void set_tile(glm::ivec2 cell, Tile tile);
    /// Sets every cell of a block.
    void fill(TileRange block, Tile tile);
    /// Sets a block from one tile for each cell, row by row. Throws `invalid_argument` for another number.
    void set_tiles(TileRange block, std::span<const Tile> tiles);
    /// Empties every cell.
    void clear();

    /// How many cells hold a tile.
    std::size_t tile_count() const;
    /// The smallest block around them; of no size if there are none.
    TileRange used_cells() const;
    /// Calls `fn(glm::ivec2 cell, Tile)` for each tile in a block, row by row. `fn` may change the map, and
    /// is still given the tiles as they were.
    template <class Fn> void each_tile(TileRange block, Fn&& fn) const {
        visit_tiles(block, [&](glm::ivec2 cell, Tile tile) { return detail::call_visitor(fn, cell, tile); });
    }

    /// The cell at a point of the instance's layer; of the map's own pixels until it is added to one.
    glm::ivec2 cell_at(Vec2 point) const;
    /// The middle of a cell, in those coordinates.
    Vec2 cell_center(glm::ivec2 cell) const;
    /// A point is no cell: see `cell_at`.
    template <std::floating_point F> Tile tile(glm::vec<2, F>) const = delete;
    template <std::floating_point F> void set_tile(glm::vec<2, F>, Tile) = delete;
    template <std::floating_point F> Vec2 cell_center(glm::vec<2, F>) const = delete;

    void draw(Canvas& canvas) const override;
    Rect bounds(Vec2 size) const override;
    const CompoundShape* compound_shape() const override { return this; }
    const SortedPieces* sorted_pieces() const override { return def_.y_sort ? this : nullptr; }

    /// The engine's hook: see component.hpp.
    static void install(Layout layout);

private:
    friend class Archive;
    friend class detail::ChunkEdits;
    friend class detail::TypedShapes;

    Rect part_bounds() const override;
    void each_part(const Rect& region, PartVisitor fn) const override;
    void each_part_of(ObjectType type, const Rect& region, PartVisitor fn) const;
    void each_piece(const Rect& region, PieceVisitor fn) const override;
    void each_piece_on(const Canvas& canvas, PieceVisitor fn) const override;
    void draw_pieces(Canvas& canvas, std::span<const std::uint64_t> pieces) const override;

    void visit_tiles(TileRange block, FunctionRef<Visit(glm::ivec2, Tile)> fn) const;
    void check(Tile tile) const;
    bool collides(Tile tile) const;
    void write(glm::ivec2 cell, Tile tile);
    void measure(const Rect& box, Tile tile, bool is_colliding);
    void measure_overhang(Tile tile);
    void update_children(std::span<const Tile> added);
    void update_children();

    void fields(Archive& archive);
    void load_chunk(const Archive& archive, glm::ivec2 at, std::string_view bytes);

    struct State;

    TilemapDef def_;
    std::unique_ptr<State> state_;
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
