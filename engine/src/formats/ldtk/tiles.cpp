#include "formats/ldtk/tiles.hpp"

#include "base/background.hpp"
#include "base/check.hpp"
#include "formats/ldtk/fields.hpp"
#include "formats/ldtk/stack.hpp"
#include "formats/levels/chunk_count.hpp"

#include <strata/solid.hpp>

#include <glm/common.hpp>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <array>

namespace strata::detail::ldtk {
namespace {

constexpr int max_tile_size = 16384;
constexpr int max_value = 65535;
constexpr std::int64_t max_kinds = 1 << 22;  // over all the layers of a level

using TileInfos = std::unordered_map<std::uint32_t, TileInfo>;

// Where the tiles of a tileset lie in its image. The last column and row may be cut short.
struct TileLayout {
    explicit TileLayout(Json def)
        : size(whole_number(def.at("tileGridSize"), 1, max_tile_size)),
          padding(whole_number(def.at("padding"), 0, max_tile_size)),
          stride(size + whole_number(def.at("spacing"), 0, max_tile_size)) {
        const glm::ivec2 pixels{whole_number(def.at("pxWid"), 0), whole_number(def.at("pxHei"), 0)};
        count = glm::max(pixels - 2 * padding + stride - 1, 0) / stride;
    }

    std::int64_t tiles() const { return std::int64_t{count.x} * count.y; }
    // Zero if no tile starts there.
    std::uint32_t id_at(glm::ivec2 source) const {
        const glm::ivec2 cell = (source - padding) / stride;
        const bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < count.x && cell.y < count.y;
        return inside && padding + cell * stride == source
                   ? static_cast<std::uint32_t>(cell.y * count.x + cell.x + 1)
                   : 0;
    }

    int size, padding, stride;
    glm::ivec2 count{};
};

// Only the ids that are given take memory.
TileTable sparse_table(const std::string& name, std::map<std::uint32_t, TileArt> tiles, std::uint32_t highest,
                       TileInfos infos) {
    if (highest > 0) tiles.try_emplace(highest);
    TileTable table{.name = name, .info = {std::make_shared<const TileInfos>(std::move(infos))}};
    for (auto& [id, tile] : tiles) {
        table.ids.push_back(id);
        table.tiles.push_back(std::move(tile));
    }
    return table;
}

void count_tilemaps(LevelLoad& load, const TileStack& stack) {
    constexpr std::size_t bytes_in_tilemap = 1 << 16;  // at most, besides its chunks
    std::map<std::uint32_t, ChunkCount> by_depth;
    for (const TileStack::Entry& entry : stack.entries()) {
        const auto [chunks, is_new] = by_depth.try_emplace(entry.depth, load);
        if (is_new) load.count_copy(bytes_in_tilemap);
        chunks->second.add({entry.cell, {1, 1}});
    }
}

TileInfos tile_infos(LevelLoad& load, Json tileset_def) {
    const auto id_of = [](Json tile) { return static_cast<std::uint32_t>(whole_number(tile, 0) + 1); };
    std::map<std::uint32_t, Property::Array> tags;
    for (const Json tag : tileset_def.find("enumTags").items()) {
        for (const Json tile : tag.find("tileIds").items()) {
            const std::string& name = tag.at("enumValueId").string();
            load.count_copy(name.size());
            tags[id_of(tile)].emplace_back(name);
        }
    }
    TileInfos infos;
    for (auto& [id, names] : tags) infos[id].properties.set("tags", std::move(names));
    for (const Json custom : tileset_def.find("customData").items()) {
        infos[id_of(custom.at("tileId"))].properties.set("data", unescaped(custom.at("data").string()));
    }
    return infos;
}

// The kinds of tile in one layer: the sheet's own, then each faded or shifted one that is asked for.
class TileVariants {
public:
    // `rest` is where a tile's top-left corner usually lies in its cell.
    TileVariants(Project& project, Json def, const TileLayout& tile_layout, int cell_size, glm::ivec2 rest)
        : project_(project), def_(def), tile_layout_(tile_layout), cell_size_(cell_size),
          highest_(static_cast<std::uint32_t>(tile_layout.tiles())) {
        const PictureRef sheet = project.tileset_image(def);
        // The table keeps its picture, so no other can have that address.
        const std::string key =
            fmt::format("tiles {} {} {} {} {} {}", project.file().digest(), def.at("uid").integer(),
                        fmt::ptr(sheet.picture().get()), cell_size, rest.x, rest.y);
        plain_ = project.load().read_shared<TileTable>(
            key, [&](LevelLoad& load) { return cut(load, sheet, rest); });
    }

    std::uint32_t id(glm::ivec2 source, glm::ivec2 corner, glm::bvec2 flip, std::uint8_t alpha) {
        const auto [entry, added] =
            ids_.try_emplace({source.x, source.y, corner.x, corner.y, flip.x, flip.y, alpha});
        if (!added) return entry->second;
        const TileArt wanted =
            place(project_.tileset_part(def_, source, glm::ivec2(tile_layout_.size)), corner, flip, alpha);
        const std::uint32_t plain = tile_layout_.id_at(source);
        if (plain != 0 &&
            (!wanted.picture || (alpha == 255 && wanted.def.offset == plain_tile(plain).def.offset)))
            return entry->second = plain;
        entry->second = ++highest_;
        tiles_[highest_] = wanted;
        infos_[highest_] = plain_->info.info(plain);
        project_.load().count_copy(infos_[highest_].properties);
        return entry->second;
    }
    bool is_variant(std::uint32_t id) const { return id > tile_layout_.tiles(); }

    const std::shared_ptr<const TileTable>& plain() const { return plain_; }
    // Call it once.
    std::shared_ptr<const TileTable> variants(bool with_plain) {
        if (with_plain && tiles_.empty()) return plain_;
        if (with_plain) {
            for (std::size_t at = 0; at < plain_->ids.size(); ++at) {
                if (plain_->tiles[at].picture) tiles_[plain_->ids[at]] = plain_->tiles[at];
            }
            infos_.insert(plain_->info.by_id->begin(), plain_->info.by_id->end());
        }
        return std::make_shared<TileTable>(
            sparse_table(plain_->name, std::move(tiles_), highest_, std::move(infos_)));
    }

private:
    TileTable cut(LevelLoad& load, const PictureRef& sheet, glm::ivec2 rest) const {
        TileInfos infos = tile_infos(load, def_);
        for (const auto& [id, info] : infos) load.count_copy(info.properties);
        // The file may claim a larger image than there is.
        const glm::ivec2 end =
            glm::min(sheet.size(), tile_layout_.padding + tile_layout_.count * tile_layout_.stride);
        std::map<std::uint32_t, TileArt> tiles;
        for (glm::ivec2 at(tile_layout_.padding); at.y < end.y; at.y += tile_layout_.stride) {
            for (at.x = tile_layout_.padding; at.x < end.x; at.x += tile_layout_.stride) {
                const glm::ivec2 size = glm::min(sheet.size() - at, tile_layout_.size);
                tiles[tile_layout_.id_at(at)] = place(sheet.region(at, size), rest, {}, 255);
            }
        }
        TileTable table =
            sparse_table(def_.at("identifier").string(), std::move(tiles), highest_, std::move(infos));
        table.owners.push_back(sheet.picture());
        return table;
    }

    // For one that has a picture.
    const TileArt& plain_tile(std::uint32_t id) const {
        return plain_->tiles[static_cast<std::size_t>(std::ranges::lower_bound(plain_->ids, id) -
                                                      plain_->ids.begin())];
    }

    // A picture that is cut short flips within the whole tile, and the engine counts from the bottom left.
    TileArt place(const PictureRef& picture, glm::ivec2 corner, glm::bvec2 flip, std::uint8_t alpha) const {
        if (!picture) return {};
        corner += glm::ivec2(flip) * (tile_layout_.size - picture.size());
        return {{.offset = Vec2(corner.x, corner.y + picture.size().y - cell_size_), .tint = {.a = alpha}},
                picture};
    }

    Project& project_;
    Json def_;
    TileLayout tile_layout_;
    int cell_size_;
    std::uint32_t highest_;
    std::shared_ptr<const TileTable> plain_;
    std::map<std::uint32_t, TileArt> tiles_;  // the variants
    TileInfos infos_;
    std::map<std::array<int, 7>, std::uint32_t> ids_;
};

std::uint32_t checked_value(std::int64_t value, Json place) {
    if (value > max_value) {
        place.fail(fmt::format("the IntGrid value {} is past the limit of {}", value, max_value),
                   ErrorCode::limit_exceeded);
    }
    return static_cast<std::uint32_t>(value);
}

TileInfos value_infos(Json layer_def) {
    std::map<int, std::string> groups;
    for (const Json group : layer_def.find("intGridValuesGroups").items()) {
        groups[group.at("uid").integer()] = group.find("identifier").string_or("");
    }
    TileInfos infos;
    int position = 0;
    for (const Json def : layer_def.find("intGridValues").items()) {
        ++position;
        const Json value = def.find("value");  // before 0.8, they count from 1
        infos[checked_value(value ? whole_number(value, 1) : position, def)] = {
            def.find("identifier").string_or(""),
            Properties(
                {{"color", def.at("color").color()}, {"group", groups[def.find("groupUid").integer_or(0)]}})};
    }
    return infos;
}

}  // namespace

int cell_size_of(Json layer) {
    return whole_number(layer.at("__gridSize"), 1, max_tile_size);
}

std::vector<TilemapData> TileReader::read_tiles(Json layer, Json layer_def, Json tileset_def) {
    const TileLayout tile_layout(tileset_def);
    count_kinds(tile_layout.tiles(), tileset_def);
    const int cell_size = cell_size_of(layer);
    const bool placed = layer.at("__type").string() == "Tiles";

    // A tile of another size than its cell hangs on the layer's pivot, and flips about the cell's middle.
    const Vec2 written{layer_def.find("tilePivotX").number_or(0), layer_def.find("tilePivotY").number_or(0)};
    const Vec2 pivot = placed ? glm::clamp(written, 0.0, 1.0) : Vec2{};
    const auto rest = [&](glm::bvec2 flip) {
        return glm::ivec2(
            glm::floor(glm::mix(pivot, 1.0 - pivot, flip) * double(cell_size - tile_layout.size)));
    };

    TileVariants kinds(project_, tileset_def, tile_layout, cell_size, rest({}));
    TileStack stack(cell_size, tile_layout.size);
    // The parts of a stream share the sheet's tileset, so their variants go in tilemaps of their own.
    const bool keeps_apart = project_.load().options().is_part;
    for (const Json tile : layer.find(placed ? "gridTiles" : "autoLayerTiles").items()) {
        stop_if_given_up();
        const glm::ivec2 at = pixel_pair(tile.at("px"));
        const int flips = tile.find("f").integer_or(0);
        const glm::bvec2 flip{(flips & 1) != 0, (flips & 2) != 0};
        const auto alpha =
            static_cast<std::uint8_t>(std::lround(std::clamp(tile.find("a").number_or(1), 0.0, 1.0) * 255));
        const glm::ivec2 cell = floor_div(at + cell_size / 2, cell_size), corner = at + rest(flip);
        const std::uint32_t id = kinds.id(pixel_pair(tile.at("src")), corner - cell * cell_size, flip, alpha);
        if (!stack.add(cell, corner, {id, flip.x, flip.y},
                       keeps_apart ? std::optional(kinds.is_variant(id)) : std::nullopt)) {
            tile.fail(fmt::format("more than {} tiles lie on each other", TileStack::max_depth),
                      ErrorCode::limit_exceeded);
        }
    }
    count_tilemaps(project_.load(), stack);
    const std::shared_ptr<const TileTable> variants = kinds.variants(!keeps_apart);
    std::vector<TilemapData> maps;
    for (std::size_t depth = 0; CellChunks & cells : stack.cells()) {
        const bool is_plain = keeps_apart && depth % 2 == 0;
        if (depth++ > 0 && cells.used_cells().size.x == 0) continue;
        maps.push_back({.table = is_plain ? kinds.plain() : variants,
                        .grid = {.cell_size = Vec2(cell_size)},
                        .cells = std::move(cells)});
    }
    return maps;
}

TilemapData TileReader::read_values(Json layer, Json layer_def, bool is_shown) {
    const int cell_size = cell_size_of(layer);
    const glm::ivec2 size{whole_number(layer.at("__cWid"), 0), whole_number(layer.at("__cHei"), 0)};
    const std::size_t cells = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    if (cells > Tilemap::max_block) {
        layer.fail(fmt::format("{}x{} cells are past the limit of {}", size.x, size.y, Tilemap::max_block),
                   ErrorCode::limit_exceeded);
    }

    const Json csv = layer.find("intGridCsv");
    const std::span<const std::uint32_t> dense = csv.packed();
    if (csv && dense.size() != cells) {
        csv.fail(
            fmt::format("{}x{} cells need {} values, but there are {}", size.x, size.y, cells, dense.size()));
    }
    std::vector<std::pair<int, std::uint32_t>> sparse;  // before 0.8: only the cells in use, one value lower
    for (const Json cell : csv ? std::vector<Json>() : layer.at("intGrid").items()) {
        const int index = whole_number(cell.at("coordId"), 0);
        if (static_cast<std::size_t>(index) >= cells) cell.fail("the cell lies outside the layer");
        sparse.emplace_back(index, checked_value(whole_number(cell.at("v"), -1) + 1, cell));
    }

    ChunkCount chunks(project_.load());
    if (csv) chunks.add({{0, 0}, size});
    for (const auto& [index, value] : sparse) chunks.add({{index % size.x, index / size.x}, {1, 1}});

    TileInfos infos = value_infos(layer_def);
    std::uint32_t highest = dense.empty() ? 0 : checked_value(std::ranges::max(dense), csv);
    for (const auto& [index, value] : sparse) highest = std::max(highest, value);
    for (const auto& [value, info] : infos) highest = std::max(highest, value);
    count_kinds(std::ssize(infos), layer);

    std::map<std::uint32_t, TileArt> tiles;
    const PictureRef white = project_.load().white();
    for (const auto& [value, info] : infos) {
        project_.load().count_copy(info.class_name.size());
        project_.load().count_copy(info.properties);
        tiles[value] = {{.size = Vec2(cell_size), .tint = info.properties.get<Color>("color")}, white};
        values_.insert(static_cast<int>(value));
    }
    bool has_solid_values = false;
    for (const int value : project_.load().options().solid_values) {
        if (value >= 1 && static_cast<std::uint32_t>(value) <= highest)
            has_solid_values = tiles[static_cast<std::uint32_t>(value)].def.cell_collides = true;
    }

    TilemapData map{.table = std::make_shared<TileTable>(sparse_table(
                        layer.at("__identifier").string(), std::move(tiles), highest, std::move(infos))),
                    .grid = {.cell_size = Vec2(cell_size)},
                    .dress = [is_shown, has_solid_values](Instance grid) {
                        grid.set_visible(is_shown);
                        if (has_solid_values) grid.add(Solid{});
                    }};
    for (int at = 0; const std::uint32_t value : dense) {
        map.cells.set({at % size.x, at / size.x}, {value});
        ++at;
    }
    for (const auto& [index, value] : sparse) map.cells.set({index % size.x, index / size.x}, {value});
    return map;
}

void TileReader::count_kinds(std::int64_t kinds, Json place) {
    kinds_ += kinds;
    if (kinds_ > max_kinds) {
        place.fail(fmt::format("the tilesets of a level's layers have more than {} tiles in all", max_kinds),
                   ErrorCode::limit_exceeded);
    }
}

}  // namespace strata::detail::ldtk
