// A cutscene: actors walk, speak and fight while the camera moves, and then the player has control.
// Escape skips it, and Enter plays it again. Afterwards the arrows walk.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;
using namespace strata::steps;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Layout level = engine.add_layout({.name = "level"});
    const Image meadow = engine.load_image("assets/examples/meadow.png");
    level.add_layer({.name = "grass"})
        .spawn(engine.define({.name = "meadow", .image = meadow}), {0, 0})
        .add(TiledBackground({.endless_x = true, .endless_y = true}));
    const Layer ground = level.add_layer({.name = "ground", .y_sort = true});
    const auto spawn = [&](const std::string& file, const std::string& clip, Vec2 place) {
        const Sheet sheet = load_sheet(engine, "assets/tactics/" + file + ".json");
        return ground.spawn(engine.define({.name = file, .components = {Animator(sheet.clips, clip)}}),
                            place);
    };
    spawn("buildings", "keep", {155, 78});
    const Instance knight = spawn("knight", "idle", {155, 130});
    const Instance ogre = spawn("ogre", "idle", {420, 130});
    ogre.set_flip(true, false);
    knight.add(TopDown{.max_speed = 80});
    knight.add(CameraFollow{.smoothing = 0.2});

    // Steps name roles, and a function in a step finds who plays them through its context.
    const auto say = [](const std::string& line) {
        return in_order({run([line](StepContext& step) { step.actor("words").get<Label>().say(line); }),
                         tween("words", {.opacity = 1, .duration = 0.2}), wait(1.6),
                         tween("words", {.opacity = 0, .duration = 0.2})});
    };
    const auto march = [](const std::string& role, Vec2 place) {
        return in_order({play(role, "walk"), walk_to(role, place), play(role, "idle")});
    };
    define_sequence(
        engine, "duel",
        {without_input("knight",
                       {together({march("knight", {195, 130}), march("ogre", {250, 130}),
                                  move_camera({210, 115}, {.duration = 1.5, .zoom = 2})}),
                        say("Ogre: This castle is mine now."), say("Knight: Then take it from me!"),
                        march("knight", {222, 130}), play("knight", "attack"), play("knight", "idle"),
                        play("ogre", "fall"), wait(0.5), return_camera(1)})});

    const Instance words = add_label(level, "", {.reveal_speed = 50, .panel = true},
                                     {.anchor = Anchor::bottom, .offset = {0, -16}});
    words.set_opacity(0);
    const auto start = [=] {
        knight.teleport({155, 130});
        knight.set_flip(false, false);
        ogre.teleport({420, 130});
        start_sequence(level, "duel", {{"knight", knight}, {"ogre", ogre}, {"words", words}});
    };
    start();

    const Input input = engine.input();
    level.on_tick([=](double) {
        // A skip does all the rest at once, so the ogre has fallen afterwards too.
        if (input.pressed(Key::escape)) find_sequence(level).skip();
        if (find_sequence(level)) return;
        const Vec2 velocity = knight.get<TopDown>().velocity;
        if (velocity.x != 0) knight.set_flip(velocity.x < 0, false);
        play_clip(knight, velocity != Vec2{} ? "walk" : "idle");
        if (input.pressed(Key::enter)) start();
    });

    add_label(level, "Escape: skip    Enter: again    Arrows: walk", {.panel = true},
              {.anchor = Anchor::top});
    App(engine, {.title = "A cutscene", .size = {854, 480}}).run();
}
