// A game for the tests of recordings and of files. A replay fixture is of this game, so its rules stay as
// they are.
#pragma once

#include <strata/engine.hpp>
#include <strata/filter.hpp>
#include <strata/input.hpp>
#include <strata/instance.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>
#include <strata/random.hpp>
#include <strata/subscription.hpp>

namespace strata::test {

// The hero walks, "drop" leaves a coin at a random place, and Enter leads to a second layout.
struct SmallGame {
    explicit SmallGame(const EngineConfig& config = {}) : engine(config) {
        input.define_vector("walk", VectorDef::standard());
        input.define_action("drop", {Key::space});
        field.on_tick([this](double) {
            hero.move_by(input.vector("walk") * 2.0);
            if (input.pressed("drop")) ground.spawn(coin, {field.random().uniform(0, 512), 0});
            if (input.pressed(Key::enter)) engine.go_to(cave);
        });
    }

    void tick(int count) {
        for (; count > 0; --count) engine.tick();
    }
    void hold(Control control, int ticks) {
        input.press(control);
        tick(ticks);
        input.release(control);
    }

    Engine engine;
    Input input = engine.input();
    ObjectType coin = engine.define({.name = "coin", .size = {4, 4}});
    Layout field = engine.add_layout({.name = "field"});
    Layout cave = engine.add_layout({.name = "cave"});
    Layer ground = field.add_layer({.name = "ground"});
    Instance hero = ground.spawn(engine.define({.name = "hero", .size = {8, 8}}), {0, 0});
};

}  // namespace strata::test
