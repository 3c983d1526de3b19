// Clips from sprite sheets in Aseprite's JSON format, and events on their frames.
// The arrows walk and Space strikes. The blow lands on one frame of its clip.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    // Each tag of a sheet becomes a clip. Both sheets have "idle", "walk", "attack" and "fall".
    const Sheet knights = load_sheet(engine, "assets/tactics/knight.json");
    const Sheet ogres = load_sheet(engine, "assets/tactics/ogre.json");
    const ObjectType knight =
        engine.define({.name = "knight", .components = {Animator(knights.clips, "idle")}});
    const ObjectType ogre = engine.define({.name = "ogre", .components = {Animator(ogres.clips, "idle")}});
    const ObjectType meadow = engine.define({.name = "meadow",
                                             .image = engine.load_image("assets/examples/meadow.png"),
                                             .components = {TiledBackground({.tile_scale = {2, 2}})}});

    const Layout level = engine.add_layout({.name = "level"});
    level.add_layer({.name = "grass"}).spawn(meadow, {214, 120}, {.size = {428, 240}});
    const Layer ground = level.add_layer({.name = "ground", .y_sort = true});
    for (const Vec2 place : {Vec2{255, 115}, Vec2{335, 65}, Vec2{370, 150}})
        ground.spawn(ogre, place, {.size = {88, 72}}).set_flip(true, false);
    const Instance hero = ground.spawn(knight, {105, 115}, {.size = {72, 64}});
    hero.add(TopDown{.max_speed = 90});
    hero.add(KeepInside{});

    // A strip of all the knight's frames, in which the one on show is lit.
    const Instance strip =
        add_row(level, {.anchor = Anchor::bottom, .gap = 0, .padding = 2, .panel = true, .focusable = false});
    for (const SheetFrame& frame : knights.frames) add_picture(strip, frame.image, {.size = {32, 28}});

    // play_clip leaves a clip alone if it is already playing, so it can be called in every tick.
    const Input input = engine.input();
    level.on_tick([=](double) {
        for (const Instance frame : strip.children())
            frame.set_opacity(frame.image() == hero.image() ? 1 : 0.4);
        const Animation now = animation_of(hero);
        if (now.clip().name == "attack" && !now.finished()) return;
        const TopDown& legs = hero.get<TopDown>();
        if (legs.velocity.x != 0) hero.set_flip(legs.velocity.x < 0, false);
        play_clip(hero, input.pressed(Key::space) ? "attack" : legs.velocity != Vec2{} ? "walk" : "idle");
    });
    on_frame(hero, "attack", [=](int frame) {
        if (frame == 2) hero.each_overlap(ogre, [](Instance victim) { play_clip(victim, "fall"); });
    });
    on_clip_finished(level, ogre, "fall", [](Instance fallen) { start_timer(fallen, 2, "rise"); });
    on_timer(level, ogre, "rise", [](Instance fallen) { play_clip(fallen, "idle"); });

    add_label(level, "Arrows: walk    Space: strike", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "Clips", .size = {854, 480}}).run();
}
