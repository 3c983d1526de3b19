// Reading and editing a tilemap's cells.
#include "base/check.hpp"
#include "tilemap/tilemap_state.hpp"

#include <strata/instance.hpp>

namespace strata {

using namespace detail;

namespace {

std::size_t cell_count(TileRange block) {
    return static_cast<std::size_t>(block.size.x) * static_cast<std::size_t>(block.size.y);
}

void check_block(TileRange block) {
    const Vec2 last =
        Vec2(block.corner) + not_negative(Vec2(block.size), "the size of a block of tiles") - 1.0;
    if (std::min(block.corner.x, block.corner.y) < -TileGrid::max_coordinate ||
        std::max(last.x, last.y) > TileGrid::max_coordinate) {
        fail(ErrorCode::limit_exceeded, "a tilemap's cells lie within 1,000,000,000 of zero");
    }
    if (static_cast<double>(block.size.x) * block.size.y > Tilemap::max_block) {
        fail(ErrorCode::limit_exceeded, "one call sets at most 268,435,456 tiles");
    }
}

}  // namespace

Tilemap::Tilemap(TilemapDef def) : def_(std::move(def)) {
    const ApiCall call;
    def_.grid.validate();
    known(def_.order, TileOrder::left_up, "a tilemap's order");
    finite(def_.y_sort_offset, "a tilemap's y-sort offset");
    state_ = std::make_unique<State>(State{def_.tileset.data_.get(), cell_shape(def_.grid)});
}

Tilemap::Tilemap(const Tilemap& other)
    : Drawable(other), def_(other.def_), state_(std::make_unique<State>(*other.state_)) {}

Tilemap::Tilemap(Tilemap&& other) noexcept = default;

Tilemap& Tilemap::operator=(Tilemap other) {
    Drawable::operator=(other);
    def_ = std::move(other.def_);
    state_ = std::move(other.state_);
    update_children();
    return *this;
}

Tilemap::~Tilemap() = default;

void Tilemap::set_cells_collide(bool collide) {
    if (std::exchange(def_.cells_collide, collide) == collide) return;
    state_->shapes.cells.reset();
    state_->chunks.each(TileChunks::filled, every_cell, [this](glm::ivec2 cell, PackedTile tile) {
        write(cell, unpack(tile));
        return Visit::next;
    });
    update_children();
}

void Tilemap::set_y_sort(bool y_sort, double offset) {
    def_.y_sort_offset = finite(offset, "the offset");
    def_.y_sort = y_sort;
    bounds_changed();
}

Tile Tilemap::tile(glm::ivec2 cell) const {
    return unpack(state_->chunks.get(cell));
}

void Tilemap::set_tile(glm::ivec2 cell, Tile tile) {
    const ApiCall call;
    fill({cell, {1, 1}}, tile);
}

void Tilemap::fill(TileRange block, Tile tile) {
    const ApiCall call;
    check_block(block);
    check(tile);
    for (int y = 0; y < block.size.y && block.size.x > 0; ++y) {
        for (int x = 0; x < block.size.x; ++x) write(block.corner + glm::ivec2{x, y}, tile);
    }
    if (cell_count(block) > 0) update_children({&tile, 1});
}

void Tilemap::set_tiles(TileRange block, std::span<const Tile> tiles) {
    const ApiCall call;
    check_block(block);
    if (tiles.size() != cell_count(block)) {
        reject("the number of tiles", "the block's " + std::to_string(cell_count(block)),
               static_cast<double>(tiles.size()));
    }
    for (const Tile tile : tiles) check(tile);
    auto next = tiles.begin();
    for (int y = 0; next != tiles.end(); ++y) {
        for (int x = 0; x < block.size.x; ++x) write(block.corner + glm::ivec2{x, y}, *next++);
    }
    update_children(tiles);
}

void Tilemap::clear() {
    state_->chunks.clear();
    state_->picture_reach.clear();
    state_->shape_reach.clear();
    state_->overview.reset();
    state_->pictures.cells = state_->shapes.cells = std::nullopt;
    bounds_changed();
    shape_changed();
    update_children();
}

std::size_t Tilemap::tile_count() const {
    return state_->chunks.count(TileChunks::filled);
}

TileRange Tilemap::used_cells() const {
    return state_->chunks.used_cells();
}

void Tilemap::visit_tiles(TileRange block, FunctionRef<Visit(glm::ivec2, Tile)> fn) const {
    const Vec2 limit(TileGrid::max_coordinate);
    const Vec2 first = upper(Vec2(block.corner), -limit);
    const Vec2 end = lower(
        Vec2(block.corner) + not_negative(Vec2(block.size), "the size of a block of tiles"), limit + 1.0);
    // Listed first, since `fn` may free the chunks.
    Scratch<std::pair<glm::ivec2, PackedTile>> found;
    state_->chunks.each(TileChunks::filled, {first, upper(end - first, {0, 0})},
                        [&](glm::ivec2 cell, PackedTile tile) {
                            found.emplace_back(cell, tile);
                            return Visit::next;
                        });
    for (const auto& [cell, tile] : found) {
        if (fn(cell, unpack(tile)) == Visit::stop) return;
    }
}

glm::ivec2 Tilemap::cell_at(Vec2 point) const {
    const ApiCall call;
    return def_.grid.cell_at(instance() == Instance() ? point : instance().from_layer(point));
}

Vec2 Tilemap::cell_center(glm::ivec2 cell) const {
    const ApiCall call;
    const Vec2 center = cell_box(def_.grid, cell).center();
    return instance() == Instance() ? center : instance().to_layer(center);
}

void Tilemap::check(Tile tile) const {
    if (tile.id > state_->kinds->highest_id) def_.tileset.tile(tile.id);  // which throws, and says why
    if (tile.sixth_turns > 5) reject("a tile's sixth_turns", "at most 5", tile.sixth_turns);
}

bool Tilemap::collides(Tile tile) const {
    if (!tile) return false;
    const TileDef& kind = state_->kind(tile.id).definition();
    return def_.cells_collide || kind.cell_collides || !kind.shapes.empty();
}

void Tilemap::write(glm::ivec2 cell, Tile tile) {
    State& state = *state_;
    const bool is_colliding = collides(tile);
    const Rect box = cell_box(def_.grid, cell);
    const bool reshapes = state.chunks.set(cell, pack(tile), is_colliding);
    if (tile) measure(box, tile, is_colliding);
    const Rect overhang = state.note_reach(cell, tile, pack(tile));
    if (state.overview) state.overview->touch(box, state.picture_reach.overhang());
    if (reshapes) {
        const Rect reach{box.min + overhang.min, box.max + overhang.max};
        shape_changed(reach);
        state.reshaped = merged(state.reshaped.value_or(reach), reach);
    }
    if (tile_count() == 0 && state.pictures.cells) clear();
}

// Grows the bounds to take in a tile.
void Tilemap::measure(const Rect& box, Tile tile, bool is_colliding) {
    State& state = *state_;
    const Rect pictures_before = state.pictures.bounds();
    state.pictures.cells = merged(state.pictures.cells.value_or(box), box);
    if (is_colliding) state.shapes.cells = merged(state.shapes.cells.value_or(box), box);
    if (state.measured.add(tile)) measure_overhang(tile);
    if (state.pictures.bounds() != pictures_before) bounds_changed();
}

void Tilemap::measure_overhang(Tile tile) {
    State& state = *state_;
    const TileKind& kind = state.kind(tile.id);
    const Rect own{{0, 0}, def_.grid.cell_size};
    const auto beyond_cell = [&](const Rect& bounds) { return Rect{bounds.min, bounds.max - own.max}; };
    const Rect picture = beyond_cell(kind.picture_bounds(tile, own));
    const Rect shapes = beyond_cell(kind.shape_bounds(tile, own));
    state.pictures.overhang = merged(state.pictures.overhang, picture);
    state.shapes.overhang = merged(state.shapes.overhang, shapes);
    MeasuredTiles::SizeClasses& classes = state.measured.size_classes(tile);
    classes.picture = std::max(classes.picture, state.picture_reach.measure(def_.grid, picture));
    classes.shapes = std::max(classes.shapes, state.shape_reach.measure(def_.grid, shapes));
}

}  // namespace strata
