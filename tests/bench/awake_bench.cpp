// What rest and automatic render cells cost a game in which nothing rests.
#include "race.hpp"

#include <strata/strata.hpp>

#include <bit>

namespace bench {
namespace {

using namespace strata;

struct Drift {
    Vec2 velocity{30, 20};
};

// 100 rows of 100 things, all of which move in every tick.
class AllAwake {
public:
    AllAwake(const std::vector<AnyComponent>& components, bool by_default) {
        if (!by_default) {
            layout_.set_rest(false);
            layer_.set_render_cells(RenderCells::off);
        }
        const Image image = engine_.make_image({16, 16}, std::vector<Color>(256));
        const ObjectType thing = engine_.define({.name = "thing", .image = image, .components = components});
        const ObjectType floor =
            engine_.define({.name = "floor", .size = {8000, 16}, .components = {Solid{}}});
        for (int row = 0; row < 100; ++row) {
            for (int column = 0; column < 100; ++column)
                things_.push_back(layer_.spawn(thing, {column * 48, row * 64}));
            if (things_.back().has<Platformer>()) layer_.spawn(floor, {3000, row * 64 + 16});
        }
        layout_.on_tick([this](double dt) {
            const double way = engine_.tick_count() / 40 % 2 == 0 ? -1 : 1;
            layout_.each<Drift>([=](Instance it, Drift& drift) { it.move_by(drift.velocity * dt); });
            layout_.each<Platformer>([=](Instance, Platformer& legs) { legs.walk = way; });
            layout_.each<TopDown>([=](Instance, TopDown& legs) { legs.steer = {way, 0}; });
        });
    }

    std::uint64_t step() {
        engine_.tick();
        const Vec2 sample = things_[engine_.tick_count() * 7919 % things_.size()].position();
        return mix(layer_.draw_order().size(), std::bit_cast<std::uint64_t>(sample.x + sample.y));
    }

private:
    Engine engine_;
    Layout layout_ = engine_.add_layout({.name = "race"});
    Layer layer_ = layout_.add_layer({.name = "main"});
    std::vector<Instance> things_;
};

template <class... Components>
bool add_awake_race(const std::string& things, const Components&... components) {
    constexpr const char* by_default = "Default settings";
    constexpr const char* without = "No rest, render cells off";
    const auto both = [=] {
        const std::vector<AnyComponent> all{components...};
        return std::vector{contender<AllAwake>(without, all, false),
                           contender<AllAwake>(by_default, all, true)};
    };
    return add_race({.name = "10,000 awake: " + things,
                     .contenders = both,
                     .goals = {{by_default, 1.05, Goal::times_the_time, {without}}}});
}

const bool added = add_awake_race("the game's move_by", Drift{}) && add_awake_race("Sine", Sine{}) &&
                   add_awake_race("Platformer", Platformer{.read_input = false}) &&
                   add_awake_race("TopDown", TopDown{.read_input = false}) &&
                   add_awake_race("Bullet", Bullet{.speed = 30}) && add_awake_race("Crowd", Crowd{}, Drift{});

}  // namespace
}  // namespace bench
