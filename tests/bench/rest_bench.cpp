// What behaviours cost a frame while they have nothing to do.
#include "screen.hpp"

#include <strata/strata.hpp>

namespace bench {
namespace {

using namespace strata;

using Equip = void (*)(Instance idler, ObjectType hero);

// A hero runs to and fro among 200 walkers. Far away, each of the others has the behaviour and a floor.
class Idlers {
public:
    Idlers(SharedScreen on, Equip equip, int count) : screen_(std::move(on)) {
        const Image image = engine_.make_image({image_side, image_side}, strip(0, 1));
        const ObjectType floor =
            engine_.define({.name = "floor", .image = image, .size = {32, 16}, .components = {Solid{}}});
        const ObjectType body = engine_.define({.name = "body", .image = image, .size = {16, 16}});
        const ObjectType hero =
            engine_.define({.name = "hero", .image = image, .size = {16, 16}, .components = {Platformer{}}});
        layout_.camera().set_center({500, 0});
        const Layer layer = layout_.add_layer({.name = "main"});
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
        renderer_.draw(layout_);
        return mix(static_cast<std::uint64_t>(hero_.position().x + 5000), screen_->finish());
    }

private:
    SharedScreen screen_;
    Engine engine_{{.viewport = Screen::size}};
    Layout layout_ = engine_.add_layout({.name = "race"});
    Renderer renderer_{engine_, screen_->sdl};
    Instance hero_;
    std::vector<Instance> walkers_;
    int ticks_ = 0;
};

bool add_rest_race(const std::string& things, Equip equip) {
    const auto both_sizes = [equip] {
        const SharedScreen screen = std::make_shared<const Screen>();
        return std::vector{contender<Idlers>("10,000", screen, equip, 10'000),
                           contender<Idlers>("1,000,000", screen, equip, 1'000'000)};
    };
    return add_race({.name = "Frame of 200 platformers among resting " + things,
                     .contenders = both_sizes,
                     .steps_per_turn = 120,
                     .goals = {{"1,000,000", 1.3, Goal::times_the_time, {"10,000"}}}});
}

const bool added =
    add_rest_race("waves", [](Instance it, ObjectType) { it.add(Sine{.paused = true}); }) &&
    add_rest_race("platformers", [](Instance it, ObjectType) { it.add(Platformer{.read_input = false}); }) &&
    add_rest_race("top-down bodies", [](Instance it, ObjectType) { it.add(TopDown{.read_input = false}); }) &&
    add_rest_race("turrets", [](Instance it, ObjectType hero) { it.add(Turret{.targets = hero}); }) &&
    add_rest_race("fades", [](Instance it, ObjectType) { it.add(Fade{.wait = 1e6}); }) &&
    add_rest_race("crowds", [](Instance it, ObjectType) { it.add(Crowd{}); });

}  // namespace
}  // namespace bench
