// A level from an LDtk project, with walls from its IntGrid, and entities that have fields.
// Walk with the arrows. Push the crates, take the coins and read the signs.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Sheet sheet = load_sheet(engine, "assets/open_world/sprites.json");

    // An entity becomes an instance of the type that has its name. With no picture, it keeps the editor's.
    const ObjectType hero =
        engine.define({.name = "Hero",
                       .shape = Shape::box({{0.25, 0.65}, {0.75, 1}}),
                       .components = {TopDown{.max_speed = 90}, CameraFollow{.smoothing = 0.15}}});
    const ObjectType coin = engine.define({.name = "Coin", .components = {Animator(sheet.clips, "coin")}});
    const ObjectType sign = engine.define({.name = "Sign"});
    engine.define({.name = "Crate",
                   .image = sheet.frame("crate 0").image,
                   .shape = Shape::box({{0, 0.3}, {1, 1}}),
                   .components = {Pushable{.max_speed = 50}}});

    const Level garden =
        load_level(engine, "assets/examples/garden.ldtk", {.level = "Garden", .solid_values = {1}});
    const Layout level = garden.layout;
    level.set_bounds(garden.bounds);
    garden.y_sort({"Things"});

    const Instance player = garden.object("Hero");
    level.on_tick([=](double) { player.set_flip(player.get<TopDown>().facing.x < 0, false); });
    level.on_collision(hero, coin, [](Instance, Instance found) { found.destroy(); });

    // An entity's fields are the properties of its LevelObject.
    const Instance words = add_label(level, "", {.panel = true}, {.anchor = Anchor::bottom});
    words.set_visible(false);
    level.on_collision(hero, sign, [=](Instance, Instance read) {
        words.get<Label>().say(read.get<LevelObject>().properties.get<std::string>("text"));
        words.set_visible(true);
    });
    level.on_separation(hero, sign, [=](Instance, Instance) { words.set_visible(false); });

    add_label(level, "Arrows: walk, push crates and read signs", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "An LDtk level", .size = {854, 480}}).run();
}
