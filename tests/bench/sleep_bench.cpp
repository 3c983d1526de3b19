// What far things that would keep moving cost a frame once they have SleepWhenFar.
#include "screen.hpp"

#include <strata/strata.hpp>

#include <spdlog/fmt/fmt.h>

#include <cmath>

namespace bench {
namespace {

using namespace strata;

enum class Kind { platformers, waves, emitters, own_system };

struct Spin {
    double speed = 90;
};

// Things stand 100 pixels apart in a square, whose middle the camera circles at 700 pixels a second. Both
// sizes therefore have the same ones awake, and some wake or fall asleep in most ticks.
class SleepingWorld {
public:
    SleepingWorld(SharedScreen on, Kind kind, int side) : screen_(std::move(on)) {
        const Layer layer = layout_.add_layer({.name = "main", .render_cells = RenderCells::automatic});
        const ObjectType type = define_sprites(engine_, {0.5, 0.5}).front();
        for (int row = -side / 2; row < side / 2; ++row) {
            for (int column = -side / 2; column < side / 2; ++column) {
                const Vec2 position(column * 100, row * 100);
                equip(layer.spawn(type, position), kind);
                if (kind == Kind::platformers && column % 10 == 0)
                    layer.spawn(type, position + Vec2(450, image_side), {.size = {1000, image_side}})
                        .add(Solid{});
            }
        }
        layout_.on_tick([this](double dt) {
            layout_.camera().set_center(heading(layout_.time() * 20) * 2000.0);
            const double way = std::fmod(layout_.time(), 1) < 0.5 ? 0.2 : -0.2;
            layout_.each<Platformer>([=](Instance, Platformer& patrol) { patrol.walk = way; });
            layout_.each<Spin>([=](Instance it, Spin& spin) { it.set_angle(it.angle() + spin.speed * dt); });
        });
        for (int frame = 0; frame < 60; ++frame) step();
    }

    std::uint64_t step() {
        engine_.tick();
        renderer_.draw(layout_);
        return mix(awake(), screen_->finish());
    }
    std::string note() const {
        return fmt::format("{} awake, {} visits", awake(), layout_.stats().instances_ticked);
    }

private:
    static void equip(Instance thing, Kind kind) {
        thing.add(SleepWhenFar{});
        switch (kind) {
        case Kind::platformers: thing.add(Platformer{.read_input = false}); break;
        case Kind::waves: thing.add(Sine{}); break;
        case Kind::emitters: thing.add(ParticleEmitter({.rate = 10})); break;
        case Kind::own_system: thing.add(Spin{}); break;
        }
    }
    std::size_t awake() const { return layout_.count<SleepWhenFar>() - layout_.count_asleep<SleepWhenFar>(); }

    SharedScreen screen_;
    Engine engine_{{.viewport = Screen::size}};
    Layout layout_ = engine_.add_layout({.name = "race"});
    Renderer renderer_{engine_, screen_->sdl};
};

bool add_sleep_race(const std::string& things, Kind kind) {
    const auto both_sizes = [kind] {
        const SharedScreen screen = std::make_shared<const Screen>();
        return std::vector{contender<SleepingWorld>("10,000", screen, kind, 100),
                           contender<SleepingWorld>("1,000,000", screen, kind, 1000)};
    };
    return add_race({.name = "Frame among sleeping " + things,
                     .contenders = both_sizes,
                     .steps_per_turn = 100,
                     .goals = {{"1,000,000", 1.5, Goal::times_the_time, {"10,000"}}}});
}

const bool added = add_sleep_race("platformers", Kind::platformers) && add_sleep_race("waves", Kind::waves) &&
                   add_sleep_race("emitters", Kind::emitters) &&
                   add_sleep_race("components of a game's own", Kind::own_system);

}  // namespace
}  // namespace bench
