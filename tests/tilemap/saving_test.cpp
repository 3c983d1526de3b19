#include "replay/twins.hpp"
#include "support/saved_game.hpp"

namespace strata::test {
namespace {

Image sheet_to_save(Engine& engine) {
    return engine.make_image({32, 16}, std::vector<Color>(512));
}

Tileset tiles_to_save(Engine& engine) {
    const Image sheet = sheet_to_save(engine);
    std::vector<TileDef> tiles = cut_tiles(sheet, {});
    tiles[0].cell_collides = true;
    tiles[1].frames = {{sheet, 0.2}, {{}, 0.1}};
    tiles.push_back(
        {.size = {16, 48}, .offset = {1, 2}, .shapes = {{Shape::polygon({{0, 1}, {1, 0}, {1, 1}})}}});
    tiles.resize(40);  // ids of two bytes too
    return Tileset({"tiles", tiles});
}

void start_maps(Scene& scene) {
    const Tileset tileset = tiles_to_save(scene.engine);
    scene.layer.spawn(scene.red, {}).add(Tilemap({.tileset = tileset}));
    scene.layer.spawn(scene.red, {9, 9})
        .add(Tilemap({tileset, {{16, 16}, TileOrientation::hexagonal, Stagger::even_columns, 8}}));
}

void dig_and_build(Layout layout, Diary& diary) {
    layout.on_tick([layout, &diary](double) {
        Random& random = layout.random();
        const Instance one = all_of(layout)[random.index(2)];
        Tilemap& map = one.get<Tilemap>();
        const std::array<std::uint32_t, 6> ids{0, 0, 1, 2, 3, 40};
        map.fill(
            {{random.integer(-6, 3), random.integer(-6, 3)}, {random.integer(1, 5), random.integer(1, 3)}},
            {random.pick(ids), random.chance(0.3), false, random.chance(0.2),
             static_cast<std::uint8_t>(random.chance(0.2) ? 5 : 0)});
        if (random.chance(0.1)) map.set_cells_collide(!map.cells_collide());
        if (random.chance(0.03)) map.clear();
        diary.note(map.tile_count(), one.shape_bounds(), map.bounds({}));
        map.each_tile(map.used_cells(), [&](glm::ivec2 cell, Tile tile) {
            diary.note(cell.x, cell.y, tile.id, tile.flip_x, tile.transpose, int{tile.sixth_turns});
        });
        if (const auto hit = layout.raycast(random.direction() * 200.0, {}, Filter::all()))
            diary.note("hit", hit->point);
    });
}

const SavedGame map_game{sheet_to_save, start_maps, dig_and_build};

}  // namespace

TEST_CASE("edited tilemaps go on from a snapshot exactly") {
    for (std::uint64_t seed = 1; seed <= 2; ++seed)
        CHECK(check_goes_on(map_game, seed).find("hit") != std::string::npos);
}

TEST_CASE("damaged tilemaps are refused or harmless") {
    check_damage_is_survived(map_game);
}

TEST_CASE_FIXTURE(Twins, "a tilemap's hash is of its tiles, whatever the history of edits") {
    const Tileset tileset({"tiles", {{}, {}}});
    constexpr glm::ivec2 far(TileGrid::max_coordinate, -TileGrid::max_coordinate);
    Tilemap& map = layer.spawn(red, {}).add(Tilemap({.tileset = tileset}));
    Tilemap& same = other.layer.spawn(other.red, {}).add(Tilemap({.tileset = tileset}));
    other.layout.random() = layout.random();
    for (const glm::ivec2 cell : {far, {0, 0}, {-70, 3}}) map.set_tile(cell, {1});
    for (const glm::ivec2 cell : {{-70, 3}, {0, 0}, far}) same.set_tile(cell, {1});
    CHECK(take_snapshot(layout) == take_snapshot(other.layout));
    same.set_tile({-900, 900}, {2});
    CHECK(state_hash(layout) != state_hash(other.layout));
    same.set_tile({-900, 900}, {});
    CHECK(state_hash(layout) == state_hash(other.layout));
    CHECK(instances_of(copy())[0].get<Tilemap>().tile(far) == Tile{1});
}

TEST_CASE_FIXTURE(Twins, "maps that share a tileset store it once, and runs of tiles take little room") {
    const Tileset tileset({"tiles", std::vector<TileDef>(2000, {.cell_collides = true})});
    layer.spawn(red, {}).add(Tilemap({.tileset = tileset}));
    const std::size_t with_one = take_snapshot(layout).bytes().size();
    layer.spawn(red, {}).add(Tilemap({.tileset = tileset})).fill({{0, 0}, {256, 256}}, {7});
    CHECK(take_snapshot(layout).bytes().size() < with_one + 2000);
    const Instances loaded = instances_of(copy());
    CHECK(&loaded[0].get<Tilemap>().definition().tileset.tile(1) ==
          &loaded[1].get<Tilemap>().definition().tileset.tile(1));
    CHECK(loaded[1].get<Tilemap>().tile_count() == 256 * 256);
}

}  // namespace strata::test
