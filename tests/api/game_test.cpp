// A whole small game, written with <strata/strata.hpp> alone.
#include <strata/strata.hpp>

#include <doctest/doctest.h>

using namespace strata;

TEST_CASE("a game that uses the core API from end to end collects its coins") {
    Engine engine({.viewport = {320, 180}, .tick_rate = 60, .seed = 1});
    const Image dot = engine.make_image({2, 2}, std::vector<Color>(4));
    const Family loot = engine.family("loot");
    const ObjectType hero_type = engine.define({.name = "hero", .image = dot, .size = {16, 16}});
    const ObjectType coin = engine.define({.name = "coin",
                                           .image = dot,
                                           .size = {8, 8},
                                           .origin = {0.5, 0.5},
                                           .shape = Shape::circle(),
                                           .collides = true,
                                           .families = {loot}});
    const Layout level = engine.add_layout({.name = "level",
                                            .bounds = Rect::between({999, 180}, {}),
                                            .background = {0, 0, 40},
                                            .collision_cells = true,
                                            .collision_cell_size = {},
                                            .render_cell_size = {}});
    const Layer ground = level.add_layer({.name = "ground",
                                          .parallax = {1, 1},
                                          .scale = 1,
                                          .zoom_rate = 1,
                                          .angle = 0,
                                          .opacity = 1,
                                          .render_cells = RenderCells::automatic,
                                          .y_sort = false,
                                          .collides = true});
    const Instance hero = ground.spawn(hero_type, {0, 90}, {.size = {}, .angle = 0});
    for (const double x : {100, 200, 300}) ground.spawn(coin, {x, 90});

    const Layout won = engine.add_layout({.name = "won"});
    const auto chase = [=](Layout current, double dt) {
        if (const Instance goal = current.nearest(hero.position(), loot, 500))
            hero.move_by(direction(hero.position(), goal.position()) * 120.0 * dt);
    };
    engine.add_system(chase, Phase::movement, 0).until_destroyed(hero);
    level.on_tick([=](double) { level.camera().set_center(hero.position()); }, Phase::late);
    level.on_collision(hero_type, loot, [](Instance, Instance prize) { prize.destroy(); });
    int score = 0;
    level.on_destroyed(coin, [&](Instance) {
        if (++score < 3) return;
        engine.go_to(won);
        engine.remove_layout(level);
    });

    for (int frame = 0; frame < 150; ++frame) engine.advance(0.02);
    CHECK(score == 3);
    CHECK(engine.current() == won);
}
