#include "animation/endings.hpp"

namespace strata::test {
namespace {

// Starts, replaces, pauses and cancels runs that destroy, on instances with children.
void play_with_endings(Layout layout, Diary& diary, bool by_callback) {
    layout.on_destroyed(Filter::all(), [&diary](Instance one) { diary.note("destroyed", one.position()); });
    for (const Phase phase : {Phase::early, Phase::movement, Phase::animation})
        layout.on_tick([layout, &diary](double) { diary.note(all_of(layout).size()); }, phase);
    layout.on_tick([layout, by_callback](double) {
        Random& random = layout.random();
        Instances all = all_of(layout);
        if (all.size() < 5) {
            const Instance added =
                layout.layer("main").spawn(layout.engine().type("red"), {random.uniform(0, 99), 0});
            added.add(Animator(get_clip_set(layout.engine(), "mortal")));
            if (!all.empty() && random.chance(0.4)) added.set_parent(random.pick(all));
            return;
        }
        const Instance one = random.pick(all);
        const auto doom = [&](auto run) {
            if (!by_callback) return void(run.then_destroy());
            run.then([one, run] {
                if constexpr (std::is_same_v<decltype(run), Timer>) {
                    if (run) return;  // it has firings left
                }
                one.destroy();
            });
        };
        switch (random.integer(0, 10)) {
        case 0: doom(repeat_timer(one, 0.04, "a", random.integer(1, 3))); break;
        case 1: doom(start_tween(one, {.opacity = 0, .duration = 0.05}, {.tag = "a", .times = 2})); break;
        case 2: doom(play_clip(one, "die")); break;
        case 3: start_timer(one, 0.1, "a"); break;
        case 4: start_tween(one, {.opacity = 1, .duration = 0.1}); break;
        case 5: play_clip(one, "walk"); break;
        case 6: cancel_timers(one); break;
        case 7: find_timer(one, "a").set_paused(random.chance(0.5)); break;
        case 8: find_tween(one, "a").set_paused(random.chance(0.5)); break;
        case 9: animation_of(one).set_paused(random.chance(0.5)); break;
        default: layout.set_time_scale(random.chance(0.3) ? 0 : 1);
        }
    });
}

const SavedGame ending_game{[](Engine& engine) { define_ending_clips(engine); }, [](Scene&) {},
                            [](Layout layout, Diary& diary) { play_with_endings(layout, diary, false); }};

}  // namespace

TEST_CASE("then_destroy destroys an instance and its children after the callbacks, from a save of any tick") {
    Endings::for_each_kind([](Endings& game, const std::string&, auto start, auto listen) {
        game.layer.spawn(game.blue, {}).set_parent(game.hero);
        const auto run = start(game.hero, "");
        const std::uint64_t without = state_hash(game.layout);
        run.then_destroy();
        CHECK(state_hash(game.layout) != without);
        for (int left = 6; left > 0; --left, game.tick()) {
            const Layout loaded = game.copy();
            int heard = 0;
            const Subscription listening = listen(loaded, [&](Instance owner) { heard += owner.alive(); });
            game.other.tick(left - 1);
            CHECK(all_of(loaded).size() == 2);
            game.other.tick();
            CHECK(all_of(loaded).empty());
            CHECK(heard == 1);
            listening.cancel();
        }
        CHECK(all_of(game.layout).empty());
    });
}

TEST_CASE("then_destroy waits out a pause and a time scale of 0, and ends with a run that is replaced") {
    Endings::for_each_kind([](Endings& game, const std::string&, auto start, auto) {
        start(game.hero, "a").then_destroy();
        start(game.hero, "a");
        game.tick(10);
        REQUIRE(game.hero);
        const auto run = start(game.hero, "a").then_destroy();
        run.set_paused(true);
        game.tick(10);
        run.set_paused(false);
        game.layout.set_time_scale(0);
        game.tick(10);
        game.layout.set_time_scale(1);
        game.tick(5);
        CHECK(game.hero);
        game.tick();
        CHECK_FALSE(game.hero);
    });
}

TEST_CASE("a destruction that an exception has put off is saved, and follows the other callbacks") {
    Endings::for_each_kind([](Endings& game, const std::string&, auto start, auto listen) {
        start(game.hero, "").then_destroy().then([] { throw std::runtime_error("game"); });
        CHECK_THROWS_WITH(game.tick(6), "game");
        CHECK(game.hero);
        const Layout loaded = game.copy();
        CHECK(state_hash(loaded) == state_hash(game.layout));
        int heard = 0;
        for (const Layout each : {game.layout, loaded}) {
            listen(each, [&](Instance) { ++heard; });
            each.engine().tick();
            CHECK(all_of(each).empty());
        }
        CHECK(heard == 2);
    });
}

TEST_CASE("then_destroy acts in the same tick and phase as a callback that destroys") {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const auto story = [&](bool by_callback) {
            Diary diary;
            Scene scene({.viewport = {800, 600}, .seed = seed});
            define_ending_clips(scene.engine);
            play_with_endings(scene.layout, diary, by_callback);
            scene.tick(400);
            return diary.take();
        };
        const std::string told = story(false);
        CHECK(told.find("destroyed") != std::string::npos);
        CHECK(told == story(true));
    }
}

TEST_CASE("runs that destroy go on from a snapshot exactly, and damaged ones are refused or harmless") {
    for (std::uint64_t seed = 1; seed <= 3; ++seed)
        CHECK(check_goes_on(ending_game, seed, 150).find("destroyed") != std::string::npos);
    check_damage_is_survived(ending_game);
}

TEST_CASE_FIXTURE(Endings, "then_destroy needs an instance and an end, and does nothing once a run is over") {
    CHECK_ERROR(invalid_argument, "a layout's timer", start_timer(layout, 1).then_destroy());
    CHECK_ERROR(invalid_argument, "a layout's tween", start_tween(layout, {.value = 1}).then_destroy());
    CHECK_ERROR(invalid_argument, "forever", repeat_timer(hero, 1).then_destroy());
    CHECK_ERROR(invalid_argument, "forever", start_tween(hero, {.x = 1}, {.times = forever}).then_destroy());
    CHECK_ERROR(invalid_argument, "\"walk\" repeats forever", animation_of(hero).then_destroy());
    CHECK_FALSE(Timer().then_destroy());
    CHECK_FALSE(Tween().then_destroy());
    start_timer(hero, 0.1).then_destroy().cancel();
    start_tween(hero, {.y = 1, .duration = 0.1}).then_destroy().cancel();
    play_clip(hero, "die");
    tick(10);
    animation_of(hero).then_destroy().set_frame(0);
    tick(100);
    CHECK(hero);
}

TEST_CASE_FIXTURE(Endings, "runs that destroy nothing take no room for it in a save") {
    const auto mentions_it = [&] {
        const Snapshot saved = take_snapshot(layout);
        const std::string_view text(reinterpret_cast<const char*>(saved.bytes().data()),
                                    saved.bytes().size());
        return text.find("destroys") != std::string_view::npos ||
               text.find("destroying") != std::string_view::npos;
    };
    const Timer timer = start_timer(hero, 1);
    start_tween(hero, {.x = 1});
    play_clip(hero, "die");
    CHECK_FALSE(mentions_it());
    timer.then_destroy();
    CHECK(mentions_it());
}

TEST_CASE_FIXTURE(Endings, "a clip keeps the ending that an earlier component's hook gave it") {
    struct Spark {};
    int ended = 0;
    layout.on_added<Spark>(
        [&](Instance spark, Spark&) { animation_of(spark).then_destroy().then([&] { ++ended; }); });
    const ObjectType type = engine.define({.name = "spark", .components = {Spark{}, Animator(clips, "die")}});
    const Instance spark = layer.spawn(type, {});
    tick(6);
    CHECK(ended == 1);
    CHECK_FALSE(spark);
}

}  // namespace strata::test
