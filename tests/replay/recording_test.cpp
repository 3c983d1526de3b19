#include "support/checks.hpp"
#include "support/log_capture.hpp"
#include "support/small_game.hpp"

#include <strata/replay.hpp>
#include <strata/snapshot.hpp>

using namespace strata;
using namespace strata::test;

namespace {

// 100 ticks: 40 to the right, a coin, and a rest.
Recording recorded_walk(std::uint64_t hash_interval = 30) {
    SmallGame game;
    const Recorder recorder(game.engine, {hash_interval, {{"level", "{one}"}}});
    game.hold(Key::right, 40);
    game.hold(Key::space, 1);
    game.tick(59);
    return Recording::from_bytes(recorder.recording().to_bytes());
}

void feed_at_random(Input input, Random& random) {
    const auto below = [&](int count) {
        return static_cast<int>(random.next() % static_cast<unsigned>(count));
    };
    const std::array<Control, 4> controls{Key::a, Key::right_meta, MouseButton::back,
                                          Control(PadButton::right_trigger, below(max_pads))};
    const Control control = controls.at(static_cast<std::size_t>(below(4)));
    switch (below(16)) {
    case 0: return input.press(control);
    case 1: return input.release(control);
    case 2: return input.repeat_key(Key::a);
    case 3: return input.enter_text("é{}");
    case 4: return input.move_pointer(random.direction() * 100.0);
    case 5: return input.scroll(random.direction() * 2.0);
    case 6: return input.touch(below(3) - 1, random.direction());
    case 7: return input.lift_touch(below(3) - 1);
    case 8: return input.move_axis(static_cast<PadAxis>(below(6)), random.uniform(), below(max_pads));
    case 9: return input.disconnect_pad(below(max_pads));
    case 10: return input.drive("walk", random.direction());
    case 11: return input.inject({.text = "injected"});
    case 12: return input.compose_text({"にほん", 3, 3 * static_cast<std::size_t>(below(3))});
    default: return;
    }
}

}  // namespace

TEST_CASE("a replay ends where the recorded game did, and then hands the input back") {
    const Recording recording = recorded_walk();
    CHECK(recording.tick_count == 100);
    CHECK(recording.notes.at("level") == "{one}");
    std::vector<std::uint64_t> checked;
    checked.reserve(recording.tape.hashes.size());
    for (const detail::RecordingData::Hash& hash : recording.tape.hashes) checked.push_back(hash.tick);
    CHECK(checked == std::vector<std::uint64_t>{0, 30, 60, 90, 100});
    CHECK(recorded_walk(0).tape.hashes.size() == 2);

    SmallGame game(recording.config);
    Replayer replayer(game.engine, recording);
    game.input.press(Key::down);
    CHECK_FALSE(replayer.run());
    CHECK(game.hero.position() == Vec2{80, 0});
    CHECK(state_hash(game.engine) == recording.tape.hashes.back().value);
    game.tick(1);
    CHECK(game.hero.position() == Vec2{80, 2});
    CHECK(replayer.tick_count() == 100);
}

TEST_CASE("every part of every tick's input comes back, whatever is fed during the replay") {
    SmallGame game, again;
    Random random(5);
    std::vector<InputSnapshot> seen;
    const Recorder recorder(game.engine);
    game.input.set_text_entry(true);
    for (int tick = 0; tick < 2000; ++tick) {
        feed_at_random(game.input, random);
        game.tick(1);
        seen.push_back(game.input.snapshot());
    }
    const Replayer replayer(again.engine, Recording::from_bytes(recorder.recording().to_bytes()));
    for (const InputSnapshot& expected : seen) {
        feed_at_random(again.input, random);
        again.tick(1);
        REQUIRE(again.input.snapshot() == expected);
    }
    CHECK(replayer.finished());
    CHECK_FALSE(replayer.divergence());
}

TEST_CASE("ticks in which nothing changes take no room") {
    SmallGame game;
    const Recorder recorder(game.engine);
    game.input.press(Key::right);
    game.tick(2);
    const std::size_t before = recorder.recording().tape.input.size();
    game.tick(1000);
    CHECK(recorder.recording().tape.input.size() == before);
}

TEST_CASE("a divergence names the first checked tick that differs and the last that agreed") {
    const auto diverge = [](std::uint64_t interval, int tick, const ReplayOptions& options = {}) {
        SmallGame game;
        Replayer replayer(game.engine, recorded_walk(interval), options);
        game.tick(tick);
        game.hero.move_by({0, 1});
        const std::string text = to_string(replayer.run().value());
        return text + " / " + std::to_string(replayer.tick_count());
    };
    CHECK(diverge(30, 44) == "the replay diverged at tick 60; it last agreed at tick 30 / 60");
    CHECK(diverge(1, 44) == "the replay diverged at tick 45; it last agreed at tick 44 / 45");
    CHECK(diverge(30, 95) == "the replay diverged at tick 100; it last agreed at tick 90 / 100");
    CHECK(
        diverge(30, 44, {.stop_at_divergence = false}).ends_with("tick 60; it last agreed at tick 30 / 100"));
    CHECK(diverge(30, 0).starts_with("the replay diverged at tick 0: the game did not start"));
}

TEST_CASE("a replay uses the recorded bindings and dead zones, and gives the player's back") {
    SmallGame game, again;
    const Recorder recorder(game.engine, {.hash_interval = 1});
    for (SmallGame* each : {&game, &again}) {
        each->field.on_tick([input = each->input](double) {
            if (input.pressed(Key::b)) input.set_bindings("drop", {Key::b});
        });
    }
    game.input.set_bindings("walk.right", {Key::l, PadButton::left_stick_right});
    game.hold(Key::l, 5);
    game.input.move_axis(PadAxis::left_x, 0.75);
    game.tick(3);
    game.input.set_dead_zone("walk", 0.5);
    game.input.set_dead_zone("walk.x", 0.25);
    for (int tap = 0; tap < 2; ++tap) {
        game.hold(Key::b, 1);
        game.tick(1);
    }
    REQUIRE(game.field.count(game.coin) == 1);

    again.input.set_bindings("drop", {Key::l});
    Replayer replayer(again.engine, Recording::from_bytes(recorder.recording().to_bytes()));
    again.tick(2);
    again.input.set_bindings("walk.right", {});
    CHECK_FALSE(replayer.run());
    CHECK(again.hero.position() == game.hero.position());
    CHECK(again.input.bindings("drop") == std::vector<Control>{Key::l});
    CHECK(again.input.dead_zone("walk.x") == default_dead_zone);
}

TEST_CASE("a replay that cannot start the same says why") {
    const Recording recording = recorded_walk();
    Engine seeded({.seed = 3}), slow({.tick_rate = 30}), wide({.viewport = {900, 480}});
    CHECK_ERROR(invalid_argument, "seed is 0, but the engine's is 3", Replayer(seeded, recording));
    CHECK_ERROR(invalid_argument, "tick rate is 60", Replayer(slow, recording));
    CHECK_ERROR(invalid_argument, "viewport is 854x480, but the engine's is 900x480",
                Replayer(wide, recording));

    Recording other = recording;
    other.tape.bindings[0].all.push_back({"fly", {Key::f}, 0});
    SmallGame game;
    Replayer replayer(game.engine, other);
    CHECK_ERROR(not_found, "an input named \"fly\"", replayer.run());
    CHECK(replayer.finished());
    CHECK(game.engine.tick_count() == 0);
}

TEST_CASE("a game that plays itself, pauses and changes layout replays at any frame rate") {
    const auto automate = [](SmallGame& game) {
        game.field.on_tick([&game](double) {
            const std::uint64_t tick = game.engine.tick_count();
            game.input.drive("walk", game.field.random().direction());
            if (tick == 20) game.input.inject({.driven = {{"drop", 1, true, true}}});
            if (tick == 30) game.engine.set_paused(true);
            if (tick == 40) game.input.press(Key::enter);
        });
    };
    SmallGame game;
    const Recorder recorder(game.engine, {.hash_interval = 7});
    automate(game);
    const auto nudge_late = [](SmallGame& of) { of.engine.on_tick_end([&of] { of.hero.move_by({1, 0}); }); };
    nudge_late(game);
    game.tick(51);
    for (const double fps : {9, 30, 144}) {
        SmallGame again;
        automate(again);
        nudge_late(again);
        const Replayer replayer(again.engine, recorder.recording(), {.pause_at_end = true});
        for (int frame = 0; frame < 200; ++frame) again.engine.advance(1 / fps);
        CHECK(again.engine.tick_count() == 51);
        CHECK_FALSE(replayer.divergence());
        CHECK(again.engine.current() == again.cave);
        CHECK(again.field.count(again.coin) == 1);
        CHECK(again.hero.position() == game.hero.position());
    }
}

TEST_CASE("a recording holds the tick that threw") {
    SmallGame game, again;
    for (SmallGame* each : {&game, &again}) {
        each->field.on_tick([each](double) {
            if (each->input.pressed(Key::x)) each->engine.type("missing");
        });
    }
    const Recorder recorder(game.engine);
    game.tick(5);
    CHECK_ERROR(not_found, "missing", game.hold(Key::x, 1));
    Replayer replayer(again.engine, recorder.recording());
    CHECK_ERROR(not_found, "missing", replayer.run());
    CHECK(replayer.tick_count() == 6);
    CHECK_FALSE(replayer.run());
    CHECK(again.engine.tick_count() == 6);  // and none that was never recorded
}

TEST_CASE("a recording with another kind of hash plays unchecked, and says so") {
    Recording recording = recorded_walk();
    recording.tape.hash_version = state_hash_version + 1;
    for (detail::RecordingData::Hash& hash : recording.tape.hashes) ++hash.value;
    const LogCapture log;
    SmallGame game;
    Replayer replayer(game.engine, recording);
    CHECK_FALSE(replayer.can_check());
    CHECK_FALSE(replayer.run());
    CHECK(game.hero.position() == Vec2{80, 0});
    CHECK(log.count("cannot be checked") == 1);
}

TEST_CASE("a recorder and a replayer act only while they live, and need no layout") {
    SmallGame game;
    {
        const Recorder recorder(game.engine);
        const Replayer replayer(game.engine, recorded_walk());
        game.tick(3);
    }
    game.tick(3);
    CHECK(game.hero.position() == Vec2{6, 0});

    Engine bare;
    const Recorder recorder(bare);
    CHECK(Replayer(bare, recorder.recording()).finished());
    bare.tick();
    CHECK_FALSE(Replayer(bare, recorder.recording()).run());
}

TEST_CASE("damaged bytes give a recording or a bad_file, and nothing else") {
    const std::vector<std::byte> bytes = recorded_walk().to_bytes();
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        CHECK_ERROR(bad_file, "the recording", Recording::from_bytes(std::span(bytes).first(at)));
        std::vector<std::byte> changed = bytes;
        changed[at] ^= static_cast<std::byte>(1 << at % 8);
        try {
            Recording::from_bytes(changed);
        } catch (const Error& error) {
            CHECK(error.code() == ErrorCode::bad_file);
        }
    }
    Recording disordered = recorded_walk();
    std::swap(disordered.tape.hashes[1], disordered.tape.hashes[2]);
    CHECK_ERROR(bad_file, "corrupt in hashes", Recording::from_bytes(disordered.to_bytes()));
}

TEST_CASE("a recording from the middle of a game seeds its later layouts as the game did") {
    const auto add_levels = [](Engine& engine) {
        engine.on_tick_end([&engine] { engine.go_to(engine.add_layout({.name = "next"})); });
    };
    SmallGame game;
    game.engine.go_to(game.cave);
    const Snapshot start = take_snapshot(game.engine);
    add_levels(game.engine);
    const Recorder recorder(game.engine, {.hash_interval = 1});
    game.tick(3);

    SmallGame later;
    later.engine.add_layout({.name = "a menu that the recorded game never saw"});
    restore_game(later.engine, start);
    later.engine.add_layout({.name = "another", .saved = false});
    add_levels(later.engine);
    CHECK_FALSE(Replayer(later.engine, Recording::from_bytes(recorder.recording().to_bytes())).run());
}

TEST_CASE("an action that is defined during a replay gets the player's bindings back") {
    const auto define_later = [](SmallGame& game, Key key) {
        game.engine.defer([&game, key] { game.input.define_action("swim", {key}); });
    };
    SmallGame game;
    define_later(game, Key::x);
    const Recorder recorder(game.engine);
    game.tick(3);

    SmallGame viewer;
    define_later(viewer, Key::j);
    CHECK_FALSE(Replayer(viewer.engine, recorder.recording()).run());
    CHECK(viewer.input.bindings("swim") == std::vector<Control>{Key::j});
}
