#include "support/saved_game.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Scene, "tweens move the parameters of an instance's, a layer's and the views' effects") {
    const Instance hero = layer.spawn(red, {});
    hero.add(Effect(engine.material("dissolve"), {{"color", Color{0, 0, 0}}}));
    layer.set_effects({Effect(engine.material("wave"))});
    layout.set_views({{.effects = {Effect(engine.material("blur"))}}});
    start_tween(hero, {.params = {{"amount", 1}, {"color", Color{200, 100, 0}}}});
    start_tween(hero, {.relative = true, .params = {{"amplitude", Vec2{2, 4}}}}, {.layer = layer});
    start_tween(layout, {.params = {{"blur.radius", 8}}});
    tick(30);
    CHECK(near(hero.get<Effect>().get("amount").number(), 0.5));
    CHECK(hero.get<Effect>().get("color").color() == Color{100, 50, 0});
    CHECK(near(layer.param("amplitude").vector(), {3, 2}));
    CHECK(near(layout.view_param("radius").number(), 6));

    CHECK_ERROR(not_found, "has a parameter \"width\"", start_tween(hero, {.params = {{"width", 1}}}));
    CHECK_ERROR(invalid_argument, "but was given a Vec2",
                start_tween(hero, {.params = {{"amount", Vec2{}}}}));
    CHECK_ERROR(invalid_argument, "image cannot be tweened",
                start_tween(hero, {.params = {{"amount", Image()}}}));
}

TEST_CASE_FIXTURE(Scene,
                  "a newer tween takes only the parameters that it moves, and a lost effect stops none") {
    const Instance hero = layer.spawn(red, {});
    hero.add(Effect(engine.material("adjust")));
    const Tween both = start_tween(hero, {.params = {{"hue", 60}, {"contrast", 2}}});
    start_tween(hero, {.duration = 0.1, .params = {{"hue", -5}}});
    tick(30);
    CHECK(hero.get<Effect>().get("hue").number() == -5);
    CHECK(near(hero.get<Effect>().get("contrast").number(), 1.5));
    CHECK(both);

    bool has_ended = false;
    start_tween(hero, {.duration = 0.1, .params = {{"contrast", 0}}}).then([&] { has_ended = true; });
    CHECK_FALSE(both);
    hero.remove<Effect>();
    tick(7);
    CHECK(has_ended);
}

TEST_CASE("tweens of parameters go on from a save") {
    const SavedGame game{
        .start =
            [](Scene& scene) {
                const Instance hero = scene.layer.spawn(scene.red, {});
                hero.add(Effect(scene.engine.material("outline")));
                scene.layer.set_effects({Effect(scene.engine.material("wave"))});
                start_tween(hero, {.duration = 0.4, .params = {{"width", 4}, {"color", Color{9, 9, 9}}}},
                            {.times = forever, .ping_pong = true});
                start_tween(hero, {.delay = 0.5, .params = {{"width", 0}}});
                start_tween(scene.layout, {.params = {{"amplitude", Vec2{9, 3}}}}, {.layer = scene.layer});
            },
        .subscribe =
            [](Layout layout, Diary& diary) {
                layout.on_tick([layout, &diary](double) {
                    layout.each<Effect>([&](Instance, const Effect& effect) {
                        diary.note(effect.get("width").number(), effect.get("color").color());
                    });
                    diary.note(layout.layer("main").param("amplitude").vector());
                });
            }};
    CHECK_FALSE(check_goes_on(game, 1).empty());
}

}  // namespace strata::test
