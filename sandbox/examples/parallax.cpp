// Layers that scroll and zoom by their distance, and a camera that follows, looks ahead and shakes.
// The arrows walk, Z zooms, and Space shakes the camera.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Layout level = engine.add_layout({.name = "level", .bounds = Rect{{-5000, 0}, {5000, 240}}});

    // At a parallax of 0 a layer stands still, and at 1 it keeps pace with the world. Each goes in front.
    const ObjectType strip = engine.define(
        {.name = "strip", .origin = {0, 0}, .components = {TiledBackground({.endless_x = true})}});
    const auto add_strip = [&](const std::string& name, double parallax, double top) {
        const Image image = engine.load_image("assets/" + name + ".png");
        const double rate = std::min(parallax, 1.0);
        const Layer layer = level.add_layer({.name = name, .parallax = {parallax, rate}, .zoom_rate = rate});
        layer.spawn(strip, {0, top}, {.size = image.size()}).set_image(image);
        return layer;
    };
    add_strip("sky", 0, 0);
    add_strip("clouds", 0.05, 40);
    add_strip("peaks", 0.1, 64);
    add_strip("ridges", 0.2, 110);
    add_strip("far-woods", 0.4, 122);
    add_strip("near-woods", 0.7, 118);
    const Layer path = add_strip("ground", 1, 184);
    add_strip("reeds", 1.4, 200);

    const FrameGrid frames{.image = engine.load_image("assets/player.png"), .cell_size = {24, 32}};
    const ClipSet clips =
        define_clips(engine, "walker", {{"stand", frames.frames({0})}, {"walk", frames.range(1, 4, 10)}});
    const Instance hero = path.spawn(engine.define({.name = "walker"}), {213, 184});
    hero.add(Animator(clips, "stand"));
    hero.add(TopDown{.max_speed = 140, .directions = Directions::horizontal});
    hero.add(KeepInside{});
    hero.add(CameraFollow{.dead_zone = {40, 0}, .smoothing = 0.2, .look_ahead = {0.6, 0}});

    const Input input = engine.input();
    level.on_tick([=](double) {
        hero.set_flip(hero.get<TopDown>().facing.x < 0, false);
        play_clip(hero, hero.get<TopDown>().velocity.x != 0 ? "walk" : "stand");

        if (input.pressed(Key::space)) hero.add(CameraShake{.magnitude = 4, .duration = 0.4});
        if (!input.pressed(Key::z)) return;
        const double now = level.camera().zoom();
        start_tween(level, {.value = now < 1.25 ? 1.5 : 1, .duration = 0.5, .ease = Ease::quad_out},
                    {.tag = "zoom", .start_value = now})
            .on_value([=](double zoom) { level.camera().set_zoom(zoom); });
    });

    add_label(level, "Arrows: walk    Z: zoom    Space: shake", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "Parallax", .size = {854, 480}}).run();
}
