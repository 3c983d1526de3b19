#include "animation/endings.hpp"
#include "animation/waiting_callbacks.hpp"
#include "support/log_capture.hpp"

namespace strata::test {

using detail::find_waiting_callback;

TEST_CASE("a snapshot is refused while a callback waits, and the error names it") {
    Endings::for_each_kind([](Endings& game, const std::string& noun, auto start, auto) {
        const auto run = start(game.hero, "");
        const std::uint64_t before = state_hash(game.layout);
        run.then([] {});
        const std::string what = noun == "clip" ? "the clip \"die\"" : "a " + noun;
        const std::string message = "a `then` callback, which cannot be saved, waits on " + what +
                                    " of instance " + std::to_string(game.hero.id()) +
                                    " of \"red\" in the layout \"level\"; use then_destroy";
        CHECK_ERROR(invalid_argument, message, take_snapshot(game.layout));
        CHECK(state_hash(game.layout) == before);
        run.set_paused(true);
        CHECK_FALSE(find_waiting_callback(game.layout).value().never_ends);
        run.set_paused(false);
        game.tick(5);
        CHECK(find_waiting_callback(game.layout));
        game.tick();
        CHECK_NOTHROW(take_snapshot(game.layout));
    });
}

TEST_CASE("a callback that is cosmetic or has ended does not wait") {
    Endings::for_each_kind([](Endings& game, const std::string&, auto start, auto) {
        int calls = 0;
        const auto count = [&] { ++calls; };
        const auto run = start(game.hero, "");
        run.then(count, {.cosmetic = true});
        run.then(count).cancel();
        const Instance friend_of_hero = game.layer.spawn(game.blue, {});
        run.then(count).until_destroyed(friend_of_hero);
        CHECK(find_waiting_callback(game.layout));
        friend_of_hero.destroy();
        CHECK_NOTHROW(take_snapshot(game.layout));
        game.tick(6);
        CHECK(calls == 1);

        start(game.hero, "").then(count);
        cancel_timers(game.hero);
        cancel_tweens(game.hero);
        play_clip(game.hero, "walk");
        CHECK_FALSE(find_waiting_callback(game.layout));
        start(game.hero, "").then(count);
        game.hero.destroy();
        CHECK_FALSE(find_waiting_callback(game.layout));
    });
}

TEST_CASE_FIXTURE(Endings, "one waiting callback is found among many that have ended") {
    const Timer timer = start_timer(layout, 1);
    const Subscription kept = timer.then([] {});
    for (int count = 0; count < 100; ++count) timer.then([] {}).cancel();
    CHECK_ERROR(invalid_argument, "a timer of the layout \"level\"; give the timer a tag",
                take_snapshot(layout));
    kept.cancel();
    CHECK_FALSE(find_waiting_callback(layout));
}

TEST_CASE_FIXTURE(Endings, "a callback that never ends is reported before those that do") {
    const auto check_is_first = [&](Subscription endless, std::string_view words) {
        start_timer(hero, 1).then([] {});
        const detail::WaitingCallback found = find_waiting_callback(layout).value();
        CHECK(found.never_ends);
        CHECK(found.description.find(words) != std::string::npos);
        endless.cancel();
        CHECK_FALSE(find_waiting_callback(layout).value().never_ends);
    };
    repeat_timer(hero, 1, "", 3).then([] {});
    repeat_timer(hero, 1, "tagged").then([] {});
    const Tween swing = start_tween(hero, {.value = 1}, {.times = forever});
    swing.on_value([](double) {}, {.cosmetic = true});
    check_is_first(repeat_timer(layout, 1).then([] {}), "that timer never ends");
    check_is_first(swing.then([] {}), "that tween never ends");
    check_is_first(swing.on_value([](double) {}), "an `on_value` callback");
    check_is_first(animation_of(hero).then([] {}), "that clip never ends");
}

TEST_CASE_FIXTURE(Scene, "asking what waits makes no state") {
    const Snapshot before = take_snapshot(layout);  // which is itself one that asks
    CHECK_FALSE(find_waiting_callback(layout));
    const std::string_view text(reinterpret_cast<const char*>(before.bytes().data()), before.bytes().size());
    for (const char* name : {"strata.Timers", "strata.Tweens", "strata.Animations"})
        CHECK(text.find(name) == std::string_view::npos);
}

TEST_CASE("callbacks that are attached again by tag go on exactly") {
    const auto start = [](Scene& scene) {
        const Instance owner = scene.layer.spawn(scene.red, {});
        repeat_timer(owner, 0.07, "a", 12);
        start_tween_sequence(
            owner, {{.value = 5, .duration = 0.2}, {.duration = 0.2}, {.value = 1, .duration = 0.1}},
            {.tag = "a", .ping_pong = true, .delay = 0.2});
    };
    const auto attach = [](Layout layout, Diary& diary) {
        const Instance owner = all_of(layout)[0];
        find_timer(owner, "a").then([owner, &diary] { diary.note("fired", owner.position()); });
        find_tween(owner, "a").then([&diary] { diary.note("finished"); });
        find_tween(owner, "a").on_value([owner](double value) { owner.set_position({value, 0}); });
    };
    const std::string story = check_goes_on({.start = start, .subscribe = attach}, 1);
    CHECK(story.find("fired") != std::string::npos);
    CHECK(story.find("finished") != std::string::npos);
}

TEST_CASE("a callback that an exception has put off waits, even with a tag") {
    Endings::for_each_kind([](Endings& game, const std::string&, auto start, auto) {
        int calls = 0;
        const auto run = start(game.hero, "a");
        run.then([] { throw std::runtime_error("game"); });
        run.then([&] { ++calls; });
        CHECK_THROWS_WITH(game.tick(6), "game");
        CHECK_FALSE(find_waiting_callback(game.layout).value().never_ends);
        game.tick();
        CHECK(calls == 1);
        CHECK_FALSE(find_waiting_callback(game.layout));
    });
}

TEST_CASE_FIXTURE(Endings, "after an exception, a tagged run that goes on waits only for those yet to hear") {
    const Tween tween = start_tween(layout, {.value = 1}, {.tag = "a", .times = forever});
    const Subscription loud = tween.on_value([](double) { throw std::runtime_error("game"); });
    const Subscription unheard = tween.on_value([](double) {});
    CHECK_THROWS_WITH(tick(), "game");
    CHECK_ERROR(invalid_argument, "its next tick delivers", take_snapshot(layout));
    CHECK_FALSE(find_waiting_callback(layout).value().never_ends);
    unheard.cancel();
    CHECK(loud);
    CHECK_FALSE(find_waiting_callback(layout));
}

TEST_CASE_FIXTURE(Scene, "a tagged callback that is not attached again after loading is named in the log") {
    start_timer(layout, 1, "plain");
    start_timer(layout, 1, "cosmetic").then([] {}, {.cosmetic = true});
    for (const char* tag : {"kept", "wave"}) start_timer(layout, 1, tag).then([] {});
    const Tween zoom = start_tween(layout, {.value = 1}, {.tag = "zoom"});
    zoom.then([] {});
    zoom.on_value([](double) {});

    // Also by way of a save that is made before the first tick.
    const Layout loaded =
        restore_snapshot(engine, take_snapshot(restore_snapshot(engine, take_snapshot(layout))));
    CHECK(state_hash(loaded) == state_hash(layout));
    find_timer(loaded, "kept").then([] {});
    find_tween(loaded, "zoom").then([] {});
    const LogCapture log;
    engine.go_to(loaded);
    tick(3);
    CHECK(log.count("has lost") == 2);
    CHECK(log.count("find_timer(owner, \"wave\").then") == 1);
    CHECK(log.count("find_tween(owner, \"zoom\").on_value") == 1);
}

}  // namespace strata::test
