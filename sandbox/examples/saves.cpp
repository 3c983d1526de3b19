// Saving the whole game to a file in the player's folder, and loading it, in this run or a later one.
// Walk with the arrows and take coins. K keeps the game, and L loads it.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

struct Purse {
    int coins = 0;
};

int main() {
    Engine engine({.viewport = {427, 240}});
    register_state<Purse>(engine, "Purse",
                          {{"coins", &Purse::coins}});  // Strata's own are registered already
    const std::filesystem::path file = player_folder("Strata", "Saves") / "1.save";

    // A save holds no types, pictures or code. They are made as for a new game.
    const Sheet sheet = load_sheet(engine, "assets/open_world/sprites.json");
    const ObjectType meadow = engine.define({.name = "meadow",
                                             .image = engine.load_image("assets/examples/meadow.png"),
                                             .components = {TiledBackground{}}});
    const ObjectType dog = engine.define(
        {.name = "dog",
         .components = {Animator(sheet.clips, "dog"), TopDown{.max_speed = 110}, KeepInside{}}});
    const ObjectType coin = engine.define({.name = "coin", .components = {Animator(sheet.clips, "coin")}});
    const auto subscribe = [=](Layout layout) {
        layout.on_collision(dog, coin, [=](Instance, Instance found) {
            found.destroy();
            ++layout.engine().state<Purse>().coins;
        });
        layout.on_tick([=](double) {
            layout.each<TopDown>([](Instance self, const TopDown& legs) {
                self.set_flip(legs.facing.x < 0, false);
                play_clip(self, legs.velocity != Vec2{} ? "dog walking" : "dog");
            });
        });
    };

    const Layout level = engine.add_layout({.name = "level"});
    const Layer ground = level.add_layer({.name = "ground"});
    ground.spawn(meadow, {214, 120}, {.size = {428, 240}});
    for (int nth = 0; nth < 60; ++nth) ground.spawn(coin, {48 + nth % 12 * 30, 64 + nth / 12 * 30});
    ground.spawn(dog, {20, 124});
    subscribe(level);

    // A load replaces the saved layouts. This one stays as it is, with its callbacks.
    const Layout hud = engine.add_layout({.name = "hud", .saved = false});
    engine.add_overlay(hud);
    add_label(hud, "Arrows: walk    K: save    L: load", {.panel = true}, {.anchor = Anchor::top});
    const Instance score = add_label(hud, "", {.panel = true}, {.anchor = Anchor::bottom_left});
    const Instance notice = add_label(hud, "", {.panel = true}, {.anchor = Anchor::bottom_right});
    notice.set_opacity(0);
    const auto report = [=](const std::string& success) {
        return [=](const std::optional<Error>& error) {
            notice.get<Label>().say(error ? error->what() : success);
            notice.set_opacity(1);
            start_tween(notice, {.opacity = 0, .delay = 2}, {.tag = "fade"});
        };
    };
    hud.on_tick([&](double) {
        score.get<Label>().say("Coins: " + std::to_string(engine.state<Purse>().coins));
        if (engine.input().pressed(Key::k)) save_game(engine, file, {.on_done = report("Saved")});
        if (!engine.input().pressed(Key::l)) return;
        if (!engine.files().exists(file)) return report("Nothing is saved yet")({});
        load_game(engine, file, {.subscribe = subscribe, .on_done = report("Loaded")});
    });

    App(engine, {.title = "Saves", .size = {854, 480}}).run();
}
