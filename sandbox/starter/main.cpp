#include <strata/strata.hpp>

using namespace strata;

namespace {

void build_level(Engine& engine) {
    const FrameGrid sheet{.image = engine.load_image(program_folder() / "assets" / "hero.png"),
                          .cell_size = {24, 32}};
    const ClipSet clips =
        define_clips(engine, "hero", {{"idle", sheet.range(0, 0)}, {"run", sheet.range(1, 4)}});
    const ObjectType player =
        engine.define({.name = "player",
                       .image = sheet.frames({0})[0].image,
                       .size = {48, 64},
                       .shape = Shape::box({{0.25, 0.1}, {0.75, 1}}),
                       .components = {Animator(clips), Platformer{.jump_cut = 0.5}, KeepInside{}}});
    const ObjectType block =
        engine.define({.name = "block", .components = {Solid{}, RectGraphic({.fill = {70, 145, 63}})}});

    const Layout level = engine.add_layout({.name = "level", .background = {120, 139, 194}});
    const Layer layer = level.add_layer({.name = "main"});
    layer.spawn(block, {427, 460}, {.size = {854, 40}});
    layer.spawn(block, {300, 340}, {.size = {160, 20}});
    layer.spawn(block, {560, 240}, {.size = {160, 20}});
    const Instance hero = layer.spawn(player, {100, 400});

    // These appear with the first touch.
    const ObjectType control = engine.define({.name = "control", .collides = false});
    layer.spawn(control, {90, 380}).add(TouchStick{});
    layer.spawn(control, {770, 390}).add(TouchButton{});

    level.on_tick([=](double) {
        const Platformer& body = hero.get<Platformer>();
        hero.set_flip(body.facing < 0, false);
        play_clip(hero, body.on_floor() && body.velocity.x != 0 ? "run" : "idle");
    });
}

}  // namespace

// In a package, an error that leaves here is shown to the player and logged.
int main(int /*argc*/, char** /*argv*/) {
    Engine engine;
    build_level(engine);
    App(engine, {.title = "My game: arrows and space"}).run();
}
