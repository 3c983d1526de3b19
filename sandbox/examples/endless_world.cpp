// An endless forest that a stream makes part by part. It remembers only what the player has changed.
// Walk with the arrows. Take some coins, go far away and come back: they are still gone.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Sheet sheet = load_sheet(engine, "assets/open_world/sprites.json");
    std::vector<ObjectType> trees;
    for (const char* name : {"oak 0", "oak 1", "maple 0", "maple 1", "fir 0", "fir 1"}) {
        trees.push_back(engine.define({.name = name,
                                       .image = sheet.frame(name).image,
                                       .origin = {0.5, 1},
                                       .shape = Shape::box({{0.4, 0.85}, {0.6, 1}}),
                                       .components = {Solid{}}}));
    }
    const ObjectType coin =
        engine.define({.name = "coin", .origin = {0.5, 1}, .components = {Animator(sheet.clips, "coin")}});
    const ObjectType dog =
        engine.define({.name = "dog", .origin = {0.5, 1}, .components = {Animator(sheet.clips, "dog")}});

    // While this runs, the layout's random numbers depend only on the part. So a part comes back the same.
    const auto generate = [&](const GeneratedPart& part) {
        const Layer things = part.layout.layer("things");
        Random& random = part.layout.random();
        for (int left = random.integer(8, 20); left > 0; --left) {
            const Vec2 place = random.point_in(part.bounds);
            if (glm::distance(place, part.bounds.center()) > 70) things.spawn(random.pick(trees), place);
        }
        for (int nth = 0; nth < 8; ++nth) things.spawn(coin, part.bounds.center() + heading(45 * nth) * 24.0);
    };
    define_stream(engine, "forest", {.part_size = {256, 256}, .generate = generate}, {.distance = 200});

    const Layout level = engine.add_layout({.name = "level"});
    const Image meadow = engine.load_image("assets/examples/meadow.png");
    const Instance grass = level.add_layer({.name = "grass", .collides = false})
                               .spawn(engine.define({.name = "meadow", .image = meadow}), {0, 0});
    grass.add(TiledBackground({.endless_x = true, .endless_y = true}));
    const Instance hero = level.add_layer({.name = "things", .y_sort = true}).spawn(dog, {40, 134});
    hero.add(TopDown{.max_speed = 160});
    hero.add(CameraFollow{.smoothing = 0.15});
    const Stream stream = add_stream(level, "forest");
    level.on_collision(dog, coin, [](Instance, Instance found) { found.destroy(); });

    const Instance status = add_label(level, "", {.panel = true}, {.anchor = Anchor::bottom});
    level.on_tick([=](double) {
        const TopDown& legs = hero.get<TopDown>();
        hero.set_flip(legs.facing.x < 0, false);
        play_clip(hero, legs.velocity != Vec2{} ? "dog walking" : "dog");
        status.get<Label>().say(tr("At {x}, {y}    Parts placed: {placed}    Remembered: {changed}")
                                    .with("x", hero.position().x, 0)
                                    .with("y", hero.position().y, 0)
                                    .with("placed", stream.placed_parts().size())
                                    .with("changed", stream.changed_part_count()));
    });

    add_label(level, "Arrows: walk", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "An endless world", .size = {854, 480}}).run();
}
