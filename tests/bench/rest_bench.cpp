// What behaviours cost a tick while they have nothing to do.
#include "race.hpp"

#include <strata/strata.hpp>

namespace bench {
namespace {

using namespace strata;

// A hero runs to and fro among 200 walkers. Far away, each of the others has one behaviour and a floor.
class Idlers {
public:
    explicit Idlers(int count) {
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
            const Instance idler = layer.spawn(body, at);
            switch (made % 5) {
            case 0: idler.add(Sine{.paused = true}); break;
            case 1: idler.add(Platformer{.read_input = false}); break;
            case 2: idler.add(TopDown{.read_input = false}); break;
            case 3: idler.add(Turret{.targets = hero}); break;
            default: idler.add(Crowd{}); break;
            }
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

std::vector<Contender> few_and_many() {
    return {contender<Idlers>("10,000 at rest", 10'000), contender<Idlers>("1,000,000 at rest", 1'000'000)};
}

const bool added = add_race({"Tick, 200 platformers and behaviours at rest",
                             few_and_many,
                             12,
                             120,
                             {{"1,000,000 at rest", 1.3, Goal::times_the_time, {"10,000 at rest"}}}});

}  // namespace
}  // namespace bench
