// A flock that finds its way round walls, and jostles as a crowd. The line is one path through the grid.
// A click calls the flock, and a right click puts a boulder down or takes one away.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Sheet sheet = load_sheet(engine, "assets/open_world/sprites.json");
    const ObjectType meadow = engine.define({.name = "meadow",
                                             .image = engine.load_image("assets/examples/meadow.png"),
                                             .components = {TiledBackground{}}});
    const ObjectType boulder =
        engine.define({.name = "boulder", .image = sheet.frame("boulder 0").image, .components = {Solid{}}});
    const ObjectType sheep = engine.define(
        {.name = "sheep",
         .shape = Shape::box({{0.25, 0.3}, {0.75, 1}}),
         .components = {Animator(sheet.clips, "sheep"), PathFollower{.max_speed = 70}, Crowd{.radius = 7}}});

    const Rect field{{0, 0}, {427, 240}};
    const Layout level = engine.add_layout({.name = "level"});
    const Layer grass = level.add_layer({.name = "grass", .collides = false});
    const Layer ground = level.add_layer({.name = "ground", .y_sort = true});
    grass.spawn(meadow, field.center(), {.size = field.size()});
    for (int row = 0; row < 11; ++row) {
        ground.spawn(boulder, {150, 4 + 15 * row});
        ground.spawn(boulder, {280, 236 - 15 * row});
    }
    for (int made = 0; made < 30; ++made)
        ground.spawn(sheep, level.random().point_in({{15, 50}, {120, 220}}));

    // The grid sees the solids as they are, so it never needs to be rebuilt.
    const Instance map = grass.spawn(engine.define({.name = "map"}), {0, 0});
    map.add(NavGrid({.area = field, .cell_size = 8}));
    map.add(LineGraphic({.width = 1.5, .color = {255, 240, 170}}));

    // All who have one goal share one flow field.
    Vec2 goal;
    const auto call_flock = [&](Vec2 place) {
        goal = place;
        level.each<PathFollower>([&](Instance, PathFollower& follower) { follower.flow_to(goal); });
    };
    call_flock({370, 180});

    const Input input = engine.input();
    const Instance last = level.nearest({0, 0}, sheep);
    level.on_tick([&](double) {
        const Vec2 pointer = input.pointer(ground);
        if (input.pressed(MouseButton::left)) call_flock(pointer);
        if (input.pressed(MouseButton::right)) {
            const Instance found = level.top_at(input.pointer(), boulder);
            if (found) found.destroy();
            if (!found) ground.spawn(boulder, pointer);
        }
        const Path path = map.get<NavGrid>().find_path(last.position(), goal, {.width = 12, .partial = true});
        map.get<LineGraphic>().set_points(path.points);

        level.each<PathFollower>([](Instance one, const PathFollower& follower) {
            play_clip(one, follower.busy() ? "sheep walking" : "sheep");
            if (std::abs(follower.velocity.x) > 10) one.set_flip(follower.velocity.x < 0, false);
        });
    });

    add_label(level, "Click: call the flock    Right click: boulder", {.panel = true},
              {.anchor = Anchor::top});
    App(engine, {.title = "Paths", .size = {854, 480}}).run();
}
