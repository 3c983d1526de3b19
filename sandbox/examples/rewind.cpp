// Turning back time: a snapshot of the layout is kept after each tick, for the last ten seconds.
// The arrows run and Space jumps. Hold R to rewind.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

#include <deque>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Sheet actors = load_sheet(engine, "assets/platformer/actors.json");
    const ObjectType valley = engine.define(
        {.name = "valley", .image = engine.load_image("assets/examples/valley.png"), .origin = {0, 0}});
    const Image grass = engine.load_image("assets/examples/ledges.png").region({0, 0}, {16, 16});
    const ObjectType turf =
        engine.define({.name = "turf", .image = grass, .components = {TiledBackground{}, Solid{}}});
    const ObjectType fox = engine.define({.name = "fox",
                                          .shape = Shape::box({{0.3, 0.2}, {0.7, 1}}),
                                          .components = {Animator(actors.clips, "fox.idle"), Wrap{},
                                                         Platformer{.max_speed = 130, .jump_speed = 420}}});
    const Bullet bouncing{
        .speed = 50, .gravity = {0, 300}, .face_motion = false, .at_solid = AtSolid::bounce};
    const ObjectType gem =
        engine.define({.name = "gem", .components = {Animator(actors.clips, "gem"), bouncing, Wrap{}}});

    // A snapshot holds no callbacks, so each copy of the layout is given them again.
    const auto subscribe = [=](Layout layout) {
        layout.on_collision(fox, gem, [](Instance, Instance found) { found.destroy(); });
        layout.on_tick([=](double) {
            layout.each<Platformer>([](Instance self, const Platformer& body) {
                self.set_flip(body.facing < 0, false);
                play_clip(self, !body.on_floor()       ? "fox.jump"
                                : body.velocity.x != 0 ? "fox.run"
                                                       : "fox.idle");
            });
        });
    };
    const Layout level = engine.add_layout({.name = "level"});
    const Layer ground = level.add_layer({.name = "ground"});
    ground.spawn(valley, {0, 0});
    ground.spawn(turf, {216, 232}, {.size = {560, 16}});
    ground.spawn(fox, {40, 208});
    for (int made = 0; made < 24; ++made) ground.spawn(gem, level.random().point_in({{90, 60}, {420, 170}}));
    subscribe(level);

    const Layout hud = engine.add_layout({.name = "hud", .saved = false});
    engine.add_overlay(hud);
    const Instance top = add_column(hud, {.anchor = Anchor::top, .panel = true, .focusable = false});
    add_label(top, "Arrows: run    Space: jump    Hold R: rewind");
    const Instance bar = add_progress_bar(top, "The past");

    // Snapshots are taken and restored between ticks.
    constexpr std::size_t kept = 600;
    std::deque<Snapshot> past;
    engine.on_tick_end([&] {
        const Layout now = engine.current();
        if (engine.input().down(Key::r) && !past.empty()) {
            const Layout earlier = restore_snapshot(engine, past.back());
            if (past.size() > 1) past.pop_back();
            subscribe(earlier);
            engine.go_to(earlier);
            engine.remove_layout(now);
        } else {
            past.push_back(take_snapshot(now));
            if (past.size() > kept) past.pop_front();
        }
        bar.get<ProgressBar>().set_value(static_cast<double>(past.size()) / kept);
    });

    App(engine, {.title = "Rewind", .size = {854, 480}}).run();
}
