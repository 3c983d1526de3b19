// A tilemap that is made in code, with slopes, and changed in play.
// The arrows run and Space jumps. The left mouse button digs, and the right one builds.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});

    // The first tile has the id 1, and 0 is an empty cell.
    constexpr Tile turf{1}, earth{2}, slope_up{3}, slope_down{4};
    std::vector<TileDef> tiles =
        cut_tiles(engine.load_image("assets/examples/ledges.png"), {.cell_size = {16, 16}});
    tiles[0].cell_collides = tiles[1].cell_collides = true;
    tiles[2].shapes = {{Shape::polygon({{0, 1}, {1, 0}, {1, 1}})}};
    tiles[3].shapes = {{Shape::polygon({{0, 0}, {1, 1}, {0, 1}})}};

    const Layout level = engine.add_layout({.name = "level", .bounds = Rect{{0, 0}, {200 * 16, 320}}});
    const Image valley = engine.load_image("assets/examples/valley.png");
    level.add_layer({.name = "valley", .parallax = {0, 0}, .collides = false})
        .spawn(engine.define({.name = "valley", .image = valley, .origin = {0, 0}}), {0, 0});
    const Layer layer = level.add_layer({.name = "ground"});

    // The whole map is one instance. Its hills go up or down a cell now and then.
    const Instance ground = layer.spawn(engine.define({.name = "ground", .components = {Solid{}}}), {0, 0});
    Tilemap& hills = ground.add(Tilemap({.tileset = Tileset({"ledges", tiles})}));
    for (int column = 0, top = 13; column < 200; ++column) {
        const int step = column % 2 == 0 ? 0 : level.random().integer(top > 9 ? -1 : 0, top < 15 ? 1 : 0);
        if (step < 0) --top;
        hills.set_tile({column, top}, step == 0 ? turf : step < 0 ? slope_up : slope_down);
        hills.fill({.corner = {column, top + 1}, .size = {1, 20 - top}}, earth);
        if (step > 0) ++top;
    }

    const Image heroes = engine.load_image("assets/player.png");
    const ObjectType player = engine.define({.name = "player",
                                             .image = heroes.region({0, 0}, {24, 32}),
                                             .shape = Shape::box({{0.25, 0.1}, {0.75, 1}})});
    const Instance hero = layer.spawn(player, {120, 120});
    hero.add(Platformer{.max_speed = 130, .jump_speed = 320, .gravity = 900});
    hero.add(CameraFollow{.smoothing = 0.15});
    hero.add(KeepInside{});

    const Input input = engine.input();
    level.on_tick([=](double) {
        hero.set_flip(hero.get<Platformer>().facing < 0, false);
        Tilemap& map = ground.get<Tilemap>();
        const glm::ivec2 cell = map.cell_at(input.pointer(layer));
        if (input.down(MouseButton::left) && cell.y < 19) map.set_tile(cell, {});  // the lowest row stays
        if (input.down(MouseButton::right)) map.set_tile(cell, earth);
    });

    add_label(level, "Arrows: run    Space: jump\nClick: dig    Right click: build", {.panel = true},
              {.anchor = Anchor::top});
    App(engine, {.title = "A tilemap", .size = {854, 480}}).run();
}
