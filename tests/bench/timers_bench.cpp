// What timers cost a tick while they are not due.
#include "race.hpp"

#include <strata/strata.hpp>

namespace bench {
namespace {

using namespace strata;

// 200 sprites move and each has a timer that fires twice a second. 100,000 more stand still, with or without
// a timer and a subscription to it.
class Waiting {
public:
    explicit Waiting(bool pending) {
        const ObjectType mover = engine_.define({.name = "mover", .size = {16, 16}});
        const ObjectType mine = engine_.define({.name = "mine", .size = {16, 16}, .collides = false});
        const Layout layout = engine_.add_layout({.name = "race"});
        const Layer layer = layout.add_layer({.name = "main"});
        for (int made = 0; made < 200; ++made)
            repeat_timer(layer.spawn(mover, {0, made * 20}), 0.5 + made * 0.001, "shoot");
        for (int made = 0; made < 100'000; ++made) {
            const Instance still = layer.spawn(mine, {made * 20, -100});
            if (pending) start_timer(still, 1e6 + made, "fuse").then([this] { ++digest_; });
        }
        on_timer(layout, mover, "shoot", [this](Instance shooter) { digest_ = mix(digest_, shooter.id()); });
        layout.on_tick(
            [=](double dt) { layout.each(mover, [=](Instance each) { each.move_by({60 * dt, 0}); }); });
    }

    std::uint64_t step() {
        engine_.tick();
        return digest_;
    }

private:
    Engine engine_;
    std::uint64_t digest_ = 0;
};

std::vector<Contender> with_and_without() {
    return {contender<Waiting>("no pending timers", false),
            contender<Waiting>("100,000 pending timers", true)};
}

const bool added = add_race({"Tick, 200 movers with timers", with_and_without, 12, 600});

}  // namespace
}  // namespace bench
