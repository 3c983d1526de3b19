#include "animation/due_queue.hpp"
#include "support/dice.hpp"
#include "support/scene.hpp"

#include <map>

namespace strata::test {
namespace {

using Ticks = std::vector<std::uint64_t>;

struct Clocks : Scene {
    auto stamp() {
        return [this] { fired.push_back(engine.tick_count()); };
    }

    Instance hero = layer.spawn(red, {});
    Ticks fired;
};

TEST_CASE_FIXTURE(Clocks, "a second is sixty ticks, whichever phase starts the timer") {
    start_timer(hero, 1).then(stamp());
    in_tick([&] { start_timer(layout, 1).then(stamp()); }, Phase::early);
    in_tick([&] { start_timer(layout, 1).then(stamp()); }, Phase::late);
    tick(200);
    CHECK(fired == Ticks{60, 61, 62});
    CHECK(layout.stats().instances_ticked == 0);
}

TEST_CASE_FIXTURE(Clocks, "repeating timers do not drift, even after years of layout time") {
    layout.set_time_scale(60 * 1e8);
    tick();
    layout.set_time_scale(1);
    repeat_timer(hero, 0.1).then(stamp());
    tick(6000);
    REQUIRE(fired.size() == 1000);
    for (std::size_t at = 0; at < fired.size(); ++at) REQUIRE(fired[at] == 7 + 6 * at);
}

TEST_CASE_FIXTURE(Clocks, "timers pause, follow the time scale and tell their time left") {
    const Timer timer = start_timer(hero, 1, "fuse");
    on_timer(hero, "fuse", stamp());
    CHECK(find_timer(hero, "fuse") == timer);
    CHECK_FALSE(find_timer(layout, "fuse"));
    tick(15);
    timer.set_paused(true);
    tick(100);
    CHECK(timer.paused());
    CHECK(near(timer.time_left(), 0.75));
    CHECK(timer.duration() == 1);
    timer.set_paused(false);
    layout.set_time_scale(0);
    tick(5);
    layout.set_time_scale(3);
    tick(30);
    CHECK(fired == Ticks{135});
    CHECK_FALSE(timer);
    CHECK(timer.time_left() == 0);
}

TEST_CASE_FIXTURE(Clocks, "a tag replaces its timer, and a timer's own callbacks end with it") {
    const Subscription first = start_timer(hero, 0.1, "a").then(stamp());
    const Subscription second = repeat_timer(hero, 0.5, "a", 2).then(stamp());
    CHECK_FALSE(first);
    tick(200);
    CHECK(fired == Ticks{30, 60});
    CHECK_FALSE(second);
}

TEST_CASE_FIXTURE(Clocks, "timers end with their owner") {
    const Timer timer = repeat_timer(hero, 0.01, "a");
    const Subscription heard = on_timer(hero, "a", stamp());
    on_timer(layout, red, "a", [&](Instance) { fired.push_back(0); });
    hero.destroy();
    CHECK_FALSE(timer);
    CHECK_FALSE(heard);
    CHECK_FALSE(start_timer(hero, 0));
    tick(3);
    CHECK(fired.empty());

    const Layout other = engine.add_layout({.name = "other"});
    const Timer lost = start_timer(other, 1);
    const Subscription unheard = lost.then(stamp());
    engine.remove_layout(other);
    CHECK_FALSE(lost);
    CHECK_FALSE(unheard);
}

TEST_CASE_FIXTURE(Clocks, "short periods fire several times a tick, up to a bound") {
    repeat_timer(hero, 1.0 / 240).then(stamp());
    tick(2);
    CHECK(fired == Ticks{1, 1, 1, 1, 2, 2, 2, 2});
    cancel_timers(hero);
    fired.clear();
    repeat_timer(hero, 1e-300).then(stamp());
    tick(3);
    CHECK(fired.size() == 3 * Timer::max_firings_per_tick);
}

TEST_CASE_FIXTURE(Clocks, "a timer that restarts itself at once fires once a tick") {
    on_timer(layout, "again", [&] { start_timer(layout, 0, "again").then(stamp()); });
    start_timer(layout, 0, "again");
    tick(4);
    CHECK(fired == Ticks{2, 3, 4});
}

TEST_CASE_FIXTURE(Clocks, "a callback can cancel a timer due in the same tick, and can throw") {
    start_timer(hero, 0.01).then([&] { find_timer(hero, "doomed").cancel(); });
    start_timer(hero, 0.01, "doomed").then(stamp());
    start_timer(hero, 0.01, "loud").then(stamp());
    on_timer(hero, "loud", [] { throw std::runtime_error("game"); });
    on_timer(hero, "loud", stamp());
    start_timer(hero, 0.01).then(stamp());
    CHECK_THROWS_WITH(tick(), "game");
    tick(2);
    CHECK(fired == Ticks{1, 2, 2});
}

TEST_CASE_FIXTURE(Clocks, "bad timers are refused and replace nothing") {
    const Timer kept = start_timer(hero, 1, "a");
    CHECK_ERROR(invalid_argument, "duration", start_timer(hero, -1, "a"));
    CHECK_ERROR(invalid_argument, "duration", start_timer(hero, not_a_number, "a"));
    CHECK_ERROR(invalid_argument, "period", repeat_timer(hero, 0, "a"));
    CHECK_ERROR(invalid_argument, "times", repeat_timer(hero, 1, "a", 0));
    CHECK_ERROR(invalid_argument, "callback", kept.then(nullptr));
    CHECK_ERROR(stale_handle, "instance", start_timer(Instance(), 1));
    CHECK(kept);
}

// The model counts in whole 600ths of a second, ten to a tick, and searches every timer each time.
TEST_CASE("timers fire as a plain list says") {
    struct Plain {
        int left, period, times, serial;
        bool paused;
    };
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        Dice random(seed);
        Clocks game;
        std::map<std::string, Plain> model;
        std::vector<int> heard;
        std::vector<int> expected;
        for (int serial = 0; serial < 400; ++serial) {
            const std::string tag = std::to_string(random.below(25));
            const std::size_t action = random.below(8);
            if (action < 3) {
                const int period = 3 * (1 + static_cast<int>(random.below(40)));
                const int times = random.among({1, 3, forever});
                repeat_timer(game.hero, period / 600.0, tag, times).then([&heard, serial] {
                    heard.push_back(serial);
                });
                model[tag] = {period, period, times, serial, false};
            } else if (action == 3) {
                find_timer(game.hero, tag).cancel();
                model.erase(tag);
            } else if (action == 4 && model.contains(tag)) {
                const Timer timer = find_timer(game.hero, tag);
                REQUIRE(near(timer.time_left(), model[tag].left / 600.0));
                timer.set_paused(!model[tag].paused);
                model[tag].paused = !model[tag].paused;
            } else {
                const int scale = random.among({0, 1, 1, 3});
                game.layout.set_time_scale(scale);
                game.tick();
                for (auto& entry : model) entry.second.left -= entry.second.paused ? 0 : 10 * scale;
                while (!model.empty()) {
                    const auto first = std::ranges::min_element(model, {}, [](const auto& entry) {
                        return std::pair(entry.second.left, entry.second.serial);
                    });
                    if (first->second.left > 0) break;
                    expected.push_back(first->second.serial);
                    first->second.left += first->second.period;
                    if (--first->second.times == 0) model.erase(first);
                }
            }
        }
        CHECK(expected.size() > 100);
        CHECK(heard == expected);
    }
}

TEST_CASE("long and short waits come due in one order") {
    detail::DueQueue queue;
    std::map<std::uint64_t, detail::DueQueue::Ticket> tickets;
    tickets[2] = queue.add(10, {2, {}});
    tickets[4] = queue.add(11, {4, {}});
    CHECK_FALSE(queue.first_due(9));
    tickets[1] = queue.add(9.5, {1, {}});
    tickets[3] = queue.add(10, {3, {}});
    tickets[5] = queue.add(11.5, {5, {}});
    for (auto& [serial, ticket] : tickets) {
        CHECK(queue.first_due(12).value().serial == serial);
        queue.remove(ticket);
    }
    CHECK(queue.size() == 0);
}

TEST_CASE("the queue keeps nothing of what is removed") {
    detail::DueQueue queue;
    queue.add(5, {1, {}});
    for (std::uint64_t serial = 2; serial < 1000; ++serial) {
        detail::DueQueue::Ticket ticket = queue.add(1e6, {serial, {}});
        REQUIRE(ticket == 2);
        queue.remove(ticket);
    }
    CHECK(queue.size() == 1);
}

}  // namespace
}  // namespace strata::test
