// The tiles that a view or a query reaches.
#include "api/drawing_aids.hpp"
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
    if (tile == Tile{tile.id} && kind.definition().tint == Color{}) {
        canvas.draw_image(picture.image, box);
        return;
    }
    canvas.draw_image(picture.image, box,
                      {.tint = kind.definition().tint,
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

// Calls fn(cell, tile) for the tiles that an overview leaves out, back to front.
template <class Fn>
void each_large_tile(const TilemapDef& def, const TileChunks& chunks, const TileOverview& overview,
                     const Fn& fn) {
    Scratch<Queued> queue;
    for (const glm::ivec2 cell : overview.large_cells()) queue.push_back(queued(def, cell, chunks.get(cell)));
    std::sort(queue.begin(), queue.end());
    for (const Queued& entry : queue) fn(entry.cell, entry.tile);
}

// A piece is a cell, or under this column, which no cell has, a row of texels in an overview's patch.
constexpr std::uint32_t strip_column = TileGrid::max_coordinate + 1;

Rect strip_area(const TileOverview::Patch& patch, std::uint32_t row) {
    const auto edge = [&](std::uint32_t line) {
        return std::lerp(patch.area.min.y, patch.area.max.y, line / double{TileOverview::side});
    };
    return {{patch.area.min.x, edge(row)}, {patch.area.max.x, edge(row + 1)}};
}

// Whoever stands against the lower sides of a diamond or a hexagon is in front of it, though not below it.
Vec2 foot_of(const TilemapDef& def, const Rect& box) {
    const bool is_orthogonal = def.grid.orientation == TileOrientation::orthogonal;
    return {box.center().x, (is_orthogonal ? box.max.y : box.center().y) + def.y_sort_offset};
}

void offer_cell_piece(const TilemapDef& def, glm::ivec2 cell, SortedPieces::PieceVisitor fn) {
    fn(foot_of(def, cell_box(def.grid, cell)), join_xy(cell));
}

}  // namespace

const TileOverview* Tilemap::State::overview_for(const Canvas& canvas, const TileGrid& grid, double seconds) {
    const TileOverview::Map map{grid, *kinds, chunks, picture_reach, pictures.bounds(), pictures.overhang};
    const Vec2 scale = pixel_scale(canvas);
    if (!TileOverview::suits(map, scale)) {
        if (overview && !overview->pass()) overview.reset();
        return nullptr;
    }
    if (!overview) overview.make();
    overview->look(map, canvas.view_bounds(), scale, seconds);
    return overview.get();
}

Rect Tilemap::bounds(Vec2 /*size*/) const {
    const Rect pictures = state_->pictures.bounds();
    return def_.y_sort ? merged(pictures, shifted(pictures, {0, def_.y_sort_offset})) : pictures;
}

void Tilemap::draw(Canvas& canvas) const {
    const State& state = *state_;
    const double seconds = instance() ? instance().layout().time() : 0;
    if (const TileOverview* overview = state_->overview_for(canvas, def_.grid, seconds)) {
        for (const TileOverview::Patch& patch : overview->patches())
            canvas.draw_image(*patch.image, patch.area);
        each_large_tile(def_, state.chunks, *overview, [&](glm::ivec2 cell, PackedTile tile) {
            draw_tile(canvas, state.kind(unpack(tile).id), tile, cell_box(def_.grid, cell), seconds);
        });
        return;
    }
    each_in_drawing_order(
        def_, state.chunks, state.picture_reach, canvas.view_bounds(), [&](glm::ivec2 cell, PackedTile tile) {
            draw_tile(canvas, state.kind(unpack(tile).id), tile, cell_box(def_.grid, cell), seconds);
        });
}

void Tilemap::each_piece(const Rect& region, PieceVisitor fn) const {
    each_in_drawing_order(def_, state_->chunks, state_->picture_reach, region,
                          [&](glm::ivec2 cell, PackedTile) { offer_cell_piece(def_, cell, fn); });
}

void Tilemap::each_piece_on(const Canvas& canvas, PieceVisitor fn) const {
    const TileOverview* overview =
        state_->overview_for(canvas, def_.grid, instance() ? instance().layout().time() : 0);
    if (overview == nullptr) return each_piece(canvas.view_bounds(), fn);
    std::uint32_t strip = 0;
    for (const TileOverview::Patch& patch : overview->patches()) {
        for (std::uint32_t row = 0; row < TileOverview::side; ++row)
            fn(foot_of(def_, strip_area(patch, row)), join(strip_column, strip++));
    }
    each_large_tile(def_, state_->chunks, *overview,
                    [&](glm::ivec2 cell, PackedTile) { offer_cell_piece(def_, cell, fn); });
}

void Tilemap::draw_pieces(Canvas& canvas, std::span<const std::uint64_t> pieces) const {
    const double seconds = instance() ? instance().layout().time() : 0;
    for (const std::uint64_t piece : pieces) {
        if (high_half(piece) == strip_column) {
            const std::size_t index = low_half(piece) / TileOverview::side;
            if (!state_->overview || index >= state_->overview->patches().size()) continue;
            const TileOverview::Patch& patch = state_->overview->patches()[index];
            canvas.draw_image(*patch.image, patch.area,
                              {.clip = strip_area(patch, low_half(piece) % TileOverview::side)});
            continue;
        }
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
        const std::vector<TileCollider>& shapes = kind.definition().shapes;
        if (type == kind.definition().cell_type && (kind.definition().cell_collides || shapes.empty()))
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
