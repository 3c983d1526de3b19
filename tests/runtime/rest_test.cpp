#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Lamp {
    int charge = 0;
};
struct Shade {};

// A hundred lamps, whose system takes one from each charge in a tick.
struct Lamps : Scene {
    Lamps() {
        for (int nth = 0; nth < 100; ++nth) all.emplace_back(layer.spawn(red, {nth * 100, 0})).add(Lamp{});
        const auto burn = [this](Instance it, Lamp& lamp) {
            stepped.push_back(it);
            return lamp.charge > 0 && --lamp.charge >= 0 ? Activity::busy : Activity::idle;
        };
        const auto watch = [this](Instance it, const Lamp&) {
            zones.set(it, it.bounds());
            return true;
        };
        const auto run = [=, this](double) {
            zones.wake_disturbed();
            layout.each_busy<Lamp>(burn, watch);
        };
        layout.on_tick(run, Phase::movement);
        tick(3);
    }
    // Those that the next ticks step, until all rest again.
    Instances woken() {
        stepped.clear();
        tick(4);
        std::ranges::sort(stepped);
        stepped.erase(std::ranges::unique(stepped).begin(), stepped.end());
        const Instances result = std::exchange(stepped, {});
        tick();
        CHECK(stepped.empty());
        return result;
    }

    Instances all;
    Instances stepped;
    WakeZones zones{layout, blue};
};

TEST_CASE_FIXTURE(Lamps, "reading a component does not wake it") {
    CHECK(all[3].has<Lamp>());
    CHECK(all[3].get<const Lamp>().charge == 0);
    layout.each<Lamp>([](Instance, const Lamp&) {});
    layout.each<Lamp>(red, [](Instance, Lamp) {});
    layout.each<const Lamp>([](Instance, auto&) {});
    all[3].add(Shade{});
    layout.each<Lamp, Shade>([](Instance, const Lamp&, Shade&) {});
    CHECK(woken().empty());
    CHECK(layout.stats().instances_ticked == 0);
}

TEST_CASE_FIXTURE(Lamps, "a component wakes when it is lent, or when its instance or its zone changes") {
    all[1].get<Lamp>().charge = 1;
    all[2].find<Lamp>()->charge = 1;
    all[3].add(Lamp{1});
    all[4].set_angle(3);
    all[5].set_parent(all[6]);
    all[7].wake_components();
    all[8].add(Shade{});
    layout.each<Shade, Lamp>([](Instance, Shade&, Lamp&) {});
    const Instance moth = layer.spawn(blue, {903, 0});
    CHECK(woken() == Instances{all[1], all[2], all[3], all[4], all[5], all[7], all[8], all[9]});
    all[6].move_by({1, 0});
    moth.destroy();
    CHECK(woken() == Instances{all[5], all[6], all[9]});

    layout.each<Lamp>([](Instance, auto& lamp) { lamp.charge = 1; });
    CHECK(woken() == all);
    layout.wake_all<Lamp>();
    CHECK(woken() == all);
    layer.set_scale(2);
    layer.set_scale(1);
    layout.set_rest(false);
    tick();
    CHECK(stepped == all);
}

TEST_CASE_FIXTURE(Lamps,
                  "a write is seen for as long as its reference lasts, wherever the component is moved") {
    Lamp& between_ticks = all[99].get<Lamp>();
    in_tick([&] {
        between_ticks.charge = 2;
        all[0].destroy();
    });
    tick(2);
    CHECK(all[99].get<const Lamp>().charge == 0);
}

}  // namespace
}  // namespace strata::test
