// The stream: making a part from its survey, and editing the tiles of those that are placed.
#include "games/open_world/world.hpp"

namespace sandbox::wilds {
namespace {

void lay_ground(const GeneratedPart& part, const Survey& survey) {
    const Assets& assets = assets_of(part.layout);
    for (std::size_t index = 0; index < ground_count; ++index) {
        const bool stands = static_cast<Ground>(index) == Ground::cliff;
        Tilemap map(
            {.tileset = assets.tilesets.at(index), .y_sort = stands, .y_sort_offset = -tile_size / 2});
        map.set_tiles({{0, 0}, {part_tiles, part_tiles}}, survey.tiles.at(index));
        const Layer layer = part.layout.layer(stands ? "things" : "ground");
        layer.spawn(assets.grounds.at(index), part.bounds.min).add(std::move(map));
    }
    part.layout.layer("borders").spawn(assets.prop, part.bounds.min, {part.bounds.size()}).add(Border{});
}

void place_things(const GeneratedPart& part, const Survey& survey) {
    Random& random = part.layout.random();
    for (const Thing& thing : survey.things) {
        const auto& types = assets_of(part.layout).kinds.at(static_cast<std::size_t>(thing.kind));
        const Instance body = add_body(part.layout, random.pick(types), thing.position);
        if (thing.kind == Kind::sheep) body.set_flip(random.chance(0.5), false);
        if (body.has<Animator>()) animation_of(body).set_frame(random.integer(0, 5));
    }
}

// The map that has a cell of the world, and which of its own cells that is.
std::pair<Instance, glm::ivec2> find_cell(Layout layout, Ground ground, glm::ivec2 cell) {
    const Vec2 corner = find_stream(layout).part_at((Vec2(cell) + 0.5) * tile_size).value().bounds.min;
    Instance found;
    layout.each(assets_of(layout).grounds.at(static_cast<std::size_t>(ground)), [&](Instance map) {
        if (map.position() == corner) found = map;
    });
    return {found, cell - glm::ivec2(corner / tile_size)};
}

}  // namespace

void define_land(Engine& engine) {
    const auto generate = [](const GeneratedPart& part) {
        (part.step == 0 ? lay_ground : place_things)(part, std::any_cast<const Survey&>(*part.prepared));
    };
    define_stream(engine, land_name,
                  {.part_size = Vec2(part_size), .generate = generate, .steps = 2, .prepare = survey_part},
                  {.distance = 200, .on_placed = release_rabbits, .on_leaving = remove_rabbits});
}

Instance add_body(Layout layout, ObjectType type, Vec2 position) {
    const Assets& assets = assets_of(layout);
    const Instance body = layout.layer("things").spawn(type, position);
    std::size_t size = body.is(assets.trees) && body.size().x > 40 ? 2 : 1;
    if (body.shape_bounds().size().x < 13 && !body.is(assets.trees)) size = 0;
    const Vec2 under{position.x, body.shape_bounds().max.y - 2};
    layout.layer("shadows").spawn(assets.shadows.at(size), under).set_parent(body);
    return body;
}

bool covers(Layout layout, Ground ground, glm::ivec2 spot) {
    const auto [map, cell] = find_cell(layout, ground, spot);
    return (corners_of(map.get<const Tilemap>().tile(cell)) & 1) != 0;
}

// The four tiles around a spot may be in as many parts.
void set_cover(Layout layout, Ground ground, glm::ivec2 spot, bool covered) {
    for (unsigned corner = 0; corner < (ground == Ground::litter ? 1 : 4); ++corner) {
        const auto [map, cell] = find_cell(layout, ground, spot - glm::ivec2{corner & 1, corner >> 1});
        auto& tiles = map.get<Tilemap>();
        const unsigned others = ground == Ground::litter ? 0 : corners_of(tiles.tile(cell)) & ~(1U << corner);
        tiles.set_tile(cell, tile_with(ground, cell, covered ? others | 1U << corner : others));
    }
}

}  // namespace sandbox::wilds
