// What behaviours cost a tick while they have nothing to do.
#include "race.hpp"

#include <strata/strata.hpp>

namespace bench {
namespace {

using namespace strata;

using Equip = void (*)(Instance idler, ObjectType hero);

// A hero runs to and fro among 200 walkers. Far away, each of the others has the behaviour and a floor.
class Idlers {
public:
    Idlers(Equip equip, int count) {
        const ObjectType floor = engine_.define({.name = "floor", .size = {32, 16}, .components = {Solid{}}});
        const ObjectType body = engine_.define({.name = "body", .size = {16, 16}});
        const ObjectType hero =
            engine_.define({.name = "hero", .size = {16, 16}, .components = {Platformer{}}});
        const Layout layout = engine_.add_layout({.name = "race"});
        const Layer layer = layout.add_layer({.name = "main"});
        layer.spawn(floor, {0, 16}).set_size({4000, 16});
        hero_ = layer.spawn(hero, {0, 0});
        for (int made = 0; made < 200; ++made)
            walkers_.emplace_back(layer.spawn(body, {made * 5, 0})).add(Platformer{.read_input = false});
        for (int made = 0; made < count; ++made) {
            const Vec2 at{10'000 + made % 1000 * 64, 10'000 + made / 1000 * 64};
            layer.spawn(floor, at + Vec2{0, 16});
            equip(layer.spawn(body, at), hero);
        }
        for (int done = 0; done < 60; ++done) step();
    }

    std::uint64_t step() {
        if (ticks_++ % 30 == 0) {
            const bool right = ticks_ % 60 == 1;
            engine_.input().release_all();
            engine_.input().press(right ? Key::right : Key::left);
            for (const Instance walker : walkers_) walker.get<Platformer>().walk = right ? 1 : -1;
        }
        engine_.tick();
        return static_cast<std::uint64_t>(hero_.position().x + 5000);
    }

private:
    Engine engine_;
    Instance hero_;
    std::vector<Instance> walkers_;
    int ticks_ = 0;
};

bool add_rest_race(const std::string& things, Equip equip) {
    const auto both_sizes = [equip] {
        return std::vector{contender<Idlers>("10,000", equip, 10'000),
                           contender<Idlers>("1,000,000", equip, 1'000'000)};
    };
    return add_race({.name = "Tick of 200 platformers among resting " + things,
                     .contenders = both_sizes,
                     .steps_per_turn = 120,
                     .goals = {{"1,000,000", 1.3, Goal::times_the_time, {"10,000"}}}});
}

const bool added =
    add_rest_race("waves", [](Instance it, ObjectType) { it.add(Sine{.paused = true}); }) &&
    add_rest_race("platformers", [](Instance it, ObjectType) { it.add(Platformer{.read_input = false}); }) &&
    add_rest_race("top-down bodies", [](Instance it, ObjectType) { it.add(TopDown{.read_input = false}); }) &&
    add_rest_race("turrets", [](Instance it, ObjectType hero) { it.add(Turret{.targets = hero}); }) &&
    add_rest_race("crowds", [](Instance it, ObjectType) { it.add(Crowd{}); });

}  // namespace
}  // namespace bench
