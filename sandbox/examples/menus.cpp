// A title screen, options with rebinding, and a pause menu over a game.
// The arrows and Enter work the menus, and so does the mouse. In the game, Shift dashes and Escape pauses.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine;
    App app(engine, {.title = "Menus", .scaling = Scaling::expand});
    const Input input = engine.input();
    input.define_action("dash", {Key::left_shift, PadButton::west});
    input.define_action("pause", {Key::escape, PadButton::start});
    OptionsMenu options(engine, app, player_folder("Strata", "Menus") / "settings.json");

    const Layout title = engine.add_layout({.name = "title"});
    const Layout level = engine.add_layout({.name = "level"});
    const Layout pause = engine.add_layout({.name = "pause"});
    const Layout settings = engine.add_layout({.name = "options"});
    const auto open = [&](Layout menu) { return [&, menu] { engine.add_overlay(menu, {.pauses = true}); }; };
    const auto close = [&](Layout menu) { return [&, menu] { engine.remove_overlay(menu); }; };
    constexpr Anchor middle = Anchor::center;

    const Image grass = engine.load_image("assets/examples/meadow.png");
    const TiledBackground endless({.tile_scale = {2, 2}, .endless_x = true, .endless_y = true});
    const ObjectType meadow = engine.define({.name = "meadow", .image = grass, .components = {endless}});
    for (const Layout layout : {title, level}) layout.add_layer({.name = "grass"}).spawn(meadow, {0, 0});

    const Image heroes = engine.load_image("assets/player.png");
    const ObjectType player =
        engine.define({.name = "player", .image = heroes.region({0, 0}, {24, 32}), .size = {48, 64}});
    const Instance hero = level.add_layer({.name = "ground"}).spawn(player, {300, 200});
    hero.add(TopDown{});
    add_label(level, "Arrows: walk    Escape: pause", {.panel = true}, {.anchor = Anchor::top});
    level.on_tick([&](double) {
        hero.get<TopDown>().max_speed = input.down("dash") ? 500 : 200;
        if (input.pressed("pause")) open(pause)();
    });

    const Instance front = add_column(title, {.anchor = middle, .panel = true});
    add_label(front, "Ember Cave", {.scale = 3});
    on_pressed(add_button(front, "Play"), [&] { engine.go_to(level); });
    on_pressed(add_button(front, "Options"), open(settings));
    on_pressed(add_button(front, "Quit"), [&] { app.quit(); });
    add_label(title, "Arrows and Enter, or the mouse", {.panel = true}, {.anchor = Anchor::top});

    const Instance paused = add_column(pause, {.anchor = middle, .panel = true, .modal = true});
    add_label(paused, "Paused", {.scale = 2});
    on_pressed(add_button(paused, "Resume"), close(pause));
    on_pressed(add_button(paused, "Options"), open(settings));
    on_pressed(add_button(paused, "Back to the title"), [&] {
        engine.remove_overlay(pause);
        engine.go_to(title);
    });
    on_back(paused, close(pause));

    const Instance page = add_column(settings, {.anchor = middle, .panel = true, .modal = true});
    add_label(page, "Options", {.scale = 2});
    options.add_window(page);
    options.add_slider(page, "Zoom", "zoom", {.value = 1, .min = 0.5, .max = 2},
                       [=](double zoom) { level.camera().set_zoom(zoom); });
    options.add_binding(page, "Dash", "dash");
    options.add_binding(page, "Pause", "pause");
    options.add_reset_bindings(page);
    on_pressed(add_button(page, "Back"), close(settings));
    on_back(page, close(settings));

    app.run();
}
