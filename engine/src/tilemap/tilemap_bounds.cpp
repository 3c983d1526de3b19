// The tiles that a view or a query reaches.
#include "base/bucket_sort.hpp"
#include "tilemap/tilemap_state.hpp"

#include <strata/canvas.hpp>
#include <strata/layout.hpp>

namespace strata {

using namespace detail;

namespace {

// A tile with its place in the order of drawing: line by line, and along each line.
struct Queued {
    std::int64_t line, along;
    glm::ivec2 cell;
    PackedTile tile;

    bool operator<(const Queued& other) const {
        return line < other.line || (line == other.line && along < other.along);
    }
};

Queued queued(const TilemapDef& def, glm::ivec2 cell, PackedTile tile) {
    const std::int64_t x = cell.x;
    const std::int64_t y = cell.y;
    if (def.grid.orientation == TileOrientation::isometric) return {x + y, x, cell, tile};
    // In staggered columns, the shifted half of a row lies lower than the other.
    if (def.grid.orientation != TileOrientation::orthogonal)
        return {2 * y + StaggeredRows(def.grid).is_shifted(cell.x), x, cell, tile};
    const bool leftwards = def.order == TileOrder::left_down || def.order == TileOrder::left_up;
    const bool upwards = def.order == TileOrder::right_up || def.order == TileOrder::left_up;
    return {upwards ? -y : y, leftwards ? -x : x, cell, tile};
}

bool is_drawn_row_by_row(const TilemapDef& def) {
    if (def.grid.orientation == TileOrientation::orthogonal) return def.order == TileOrder::right_down;
    return def.grid.orientation != TileOrientation::isometric && StaggeredRows(def.grid).along == 1;
}

void draw_tile(Canvas& canvas, const TileKind& kind, PackedTile bits, const Rect& cell, double seconds) {
    const TileKind::Picture& picture = kind.picture_at(seconds);
    if (!picture.image) return;
    const Tile tile = unpack(bits);
    const Rect box = kind.place(picture, tile, cell);
    if (tile == Tile{tile.id} && kind.def().tint == Color{}) {
        canvas.draw_image(picture.image, box);
        return;
    }
    canvas.draw_image(picture.image, box,
                      {.tint = kind.def().tint,
                       .transpose = tile.transpose,
                       .flip_x = tile.flip_x,
                       .flip_y = tile.flip_y,
                       .angle = 60.0 * tile.sixth_turns});
}

// Calls fn(cell, tile) for the tiles that may show in a region, back to front.
template <class Fn>
void each_in_drawing_order(const TilemapDef& def, const TileChunks& chunks, const TileReach& reach,
                           const Rect& region, const Fn& fn) {
    if (is_drawn_row_by_row(def)) {
        reach.each(chunks, TileChunks::filled, def.grid, region, [&](glm::ivec2 cell, PackedTile tile) {
            fn(cell, tile);
            return Visit::next;
        });
        return;
    }
    Scratch<Queued> queue;
    reach.each(chunks, TileChunks::filled, def.grid, region, [&](glm::ivec2 cell, PackedTile tile) {
        queue.push_back(queued(def, cell, tile));
        return Visit::next;
    });
    bucket_sort(queue, [](const Queued& entry) { return static_cast<double>(entry.line); });
    for (const Queued& entry : queue) fn(entry.cell, entry.tile);
}

}  // namespace

Rect Tilemap::bounds(Vec2 /*size*/) const {
    const Rect pictures = state_->pictures.bounds();
    return def_.y_sort ? merged(pictures, shifted(pictures, {0, def_.y_sort_offset})) : pictures;
}

void Tilemap::draw(Canvas& canvas) const {
    const State& state = *state_;
    const double seconds = instance() ? instance().layout().time() : 0;
    each_in_drawing_order(
        def_, state.chunks, state.picture_reach, canvas.view_bounds(), [&](glm::ivec2 cell, PackedTile tile) {
            draw_tile(canvas, state.kind(unpack(tile).id), tile, cell_box(def_.grid, cell), seconds);
        });
}

// Whoever stands against the lower sides of a diamond or a hexagon is in front of it, though not below it.
void Tilemap::each_piece(const Rect& region, PieceVisitor fn) const {
    const bool is_orthogonal = def_.grid.orientation == TileOrientation::orthogonal;
    each_in_drawing_order(
        def_, state_->chunks, state_->picture_reach, region, [&](glm::ivec2 cell, PackedTile) {
            const Rect box = cell_box(def_.grid, cell);
            const Vec2 middle = box.center();
            fn({middle.x, (is_orthogonal ? box.max.y : middle.y) + def_.y_sort_offset},
               join(static_cast<std::uint32_t>(cell.x), static_cast<std::uint32_t>(cell.y)));
        });
}

void Tilemap::draw_pieces(Canvas& canvas, std::span<const std::uint64_t> pieces) const {
    const double seconds = instance() ? instance().layout().time() : 0;
    for (const std::uint64_t piece : pieces) {
        const glm::ivec2 cell(high_half(piece), low_half(piece));
        if (const PackedTile tile = state_->chunks.get(cell))
            draw_tile(canvas, state_->kind(unpack(tile).id), tile, cell_box(def_.grid, cell), seconds);
    }
}

Rect Tilemap::part_bounds() const {
    return state_->shapes.bounds();
}

void Tilemap::each_part(const Rect& region, PartVisitor fn) const {
    each_part_of({}, region, fn);
}

void Tilemap::each_part_of(ObjectType type, const Rect& region, PartVisitor fn) const {
    const State& state = *state_;
    const auto offer_cell = [&](glm::ivec2 cell, PackedTile bits) {
        const Tile tile = unpack(bits);
        const TileKind& kind = state.kind(tile.id);
        const Rect box = cell_box(def_.grid, cell);
        const std::vector<TileCollider>& shapes = kind.def().shapes;
        if (type == kind.def().cell_type && (kind.def().cell_collides || shapes.empty()))
            return fn({&state.cell_shape, box.min, box.max});
        for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
            if (shapes[shape].type == type && fn(kind.part(shape, tile, box)) == Visit::stop)
                return Visit::stop;
        }
        return Visit::next;
    };
    state.shape_reach.each(state.chunks, TileChunks::colliding, def_.grid, region, offer_cell);
}

}  // namespace strata
