#include "sandbox/run_sandbox.hpp"
#include "support/checks.hpp"
#include "support/scratch_dir.hpp"

#include <strata/engine.hpp>
#include <strata/formats/saves.hpp>
#include <strata/input.hpp>
#include <strata/replay.hpp>

#include <fstream>

using namespace strata;
using namespace strata::test;

namespace {

struct ReplayFile {
    ScratchDir dir;
    std::filesystem::path path = dir / "run.replay";
    std::string record = " --record \"" + path.string() + "\" ";
    std::string replay = " --replay \"" + path.string() + "\" ";
};

void check_replay_fails(const std::string& arguments, const std::string& cause) {
    const SandboxRun run = run_sandbox("--headless " + arguments);
    CHECK_FALSE(run.succeeded);
    CHECK_MESSAGE(run.errors.find(cause) != std::string::npos, run.errors);
}

}  // namespace

TEST_CASE("every scene replays to the same hash and picture, without a warning") {
    for (const std::string scene :
         {"parallax", "collision-cells --set count=50", "render-cells --set count=50",
          "boxes --set count=50 --set parent=on", "bunnymark --set count=50 --set velocity=on", "showcase",
          "lights --set count=0"}) {
        INFO(scene);
        const ReplayFile file;
        const SandboxRun recorded = run_scene(scene + " --frames 6 --seed 9 --set steer=right" + file.record);
        const SandboxRun replayed = run_scene(file.replay);
        CHECK(replayed.output.find("Replayed 6 of 6 ticks; no hash differed") != std::string::npos);
        CHECK(replayed.stats.at("state_hash") == recorded.stats.at("state_hash"));
        CHECK(replayed.stats.at("state_hash") == load_recording(file.path).tape.hashes.back().value);
        CHECK(replayed.pixels == recorded.pixels);
        CHECK((recorded.output + recorded.errors).find("not registered") == std::string::npos);
    }
}

TEST_CASE("skipped ticks are recorded and replayed, and end with the replay") {
    const ReplayFile file;
    const SandboxRun recorded = run_scene("boxes --set count=20 --skip 7 --frames 3" + file.record);
    for (const std::string skip : {"0", "4", "500"}) {
        const SandboxRun replayed = run_scene(file.replay + "--skip " + skip);
        CHECK(replayed.output.find("Replayed 10 of 10 ticks; no hash differed") != std::string::npos);
        CHECK(replayed.stats.at("state_hash") == recorded.stats.at("state_hash"));
    }
}

TEST_CASE("a replay that diverges fails with the tick") {
    const ReplayFile file;
    run_scene("boxes --set count=20 --frames 10 --hash-interval 2" + file.record);
    run_scene(file.replay + "--set cells=off --set hud=on --set debug=on");
    check_replay_fails(file.replay + "--set count=21", "diverged at tick 0");

    Recording recording = load_recording(file.path);
    ++recording.tape.hashes.at(3).value;
    save_recording(recording, file.path);
    check_replay_fails(file.replay, "diverged at tick 6; it last agreed at tick 4");
}

TEST_CASE("a click in the menu replays, and Esc does not cut a replay short") {
    const ReplayFile file;
    run_scene("parallax --set menu=on --frames 8" + file.record);
    Recording recording = load_recording(file.path);

    // The last row is `showcase`. Release 1.0 recorded the vector in every run.
    Engine engine;
    const Input input = engine.input();
    input.define_vector("ui_size");
    input.drive("ui_size", Vec2{356, 200} / 65'536.0);
    const Recorder recorder(engine);
    input.move_pointer({150, 410});
    for (const Control control : {Control(MouseButton::left), Control(Key::escape)}) {
        input.press(control);
        input.release(control);
        engine.tick();
    }
    recording.tape.input = recorder.recording().tape.input;
    recording.tape.hashes.clear();
    save_recording(recording, file.path);
    const SandboxRun run = run_scene(file.replay);
    CHECK(run.output.find("Replayed 8 of 8 ticks") != std::string::npos);
    CHECK(run.stats.at("instances_drawn") == 13);
}

TEST_CASE("bunnymark: a held button adds bunnies, and its keys change how they move") {
    const ReplayFile file;
    run_scene("bunnymark --set count=30 --set hud=off --frames 6" + file.record);
    // Holds Space for two ticks, and then presses some keys.
    const auto play = [recorded = load_recording(file.path), &file](std::initializer_list<Key> keys) {
        Engine engine;
        const Recorder recorder(engine);
        engine.input().press(Key::space);
        for (int tick = 0; tick < 2; ++tick) engine.tick();
        engine.input().release(Key::space);
        for (const Key key : keys) engine.input().press(key);
        for (int tick = 0; tick < 4; ++tick) engine.tick();
        Recording recording = recorded;
        recording.tape.input = recorder.recording().tape.input;
        recording.tape.hashes.clear();
        save_recording(recording, file.path);
        return run_scene(file.replay);
    };
    const SandboxRun upright = play({}), turning = play({Key::t}), by_velocity = play({Key::t, Key::b});
    CHECK(upright.stats.at("instances_drawn") == 230);
    CHECK(upright.pixels != turning.pixels);
    CHECK(by_velocity.pixels == turning.pixels);
    CHECK(by_velocity.stats.at("state_hash") != turning.stats.at("state_hash"));
}

TEST_CASE("a large scene is hashed less often") {
    const ReplayFile file;
    const auto hashes = [&](const std::string& count) {
        run_scene("render-cells --renderer software --frames 61 --set count=" + count + file.record);
        return load_recording(file.path).tape.hashes.size();
    };
    CHECK(hashes("50") == 3);
    CHECK(hashes("10000") == 2);
}

TEST_CASE("open-world plays itself, and its replay has the same hashes without cells") {
    const ReplayFile file;
    const SandboxRun played =
        run_scene("open-world --set autoplay=1 --frames 20 --hash-interval 1" + file.record);
    const SandboxRun replayed = run_scene("--set cells=off" + file.replay);
    CHECK(replayed.stats.at("state_hash") == played.stats.at("state_hash"));
    CHECK(played.output.find("placed ") != std::string::npos);
    CHECK(played.output.find("walked 0 ") == std::string::npos);
}

TEST_CASE("all scenes open in one engine, and the first is still there afterwards") {
    constexpr int scene_count = 13;
    const ReplayFile file;
    run_scene("survivors --frames 1" + file.record);
    Recording recording = load_recording(file.path);

    Engine engine;
    const Recorder recorder(engine);
    for (int visited = 0; visited < scene_count; ++visited) {
        for (const Key key : {Key::tab, Key::down, Key::enter}) {
            engine.input().press(key);
            engine.input().release(key);
            engine.tick();
        }
    }
    engine.tick();
    recording.tape.input = recorder.recording().tape.input;
    recording.tick_count = recorder.tick_count();
    recording.tape.hashes.clear();
    save_recording(recording, file.path);
    const SandboxRun run = run_scene(file.replay);
    CHECK(run.output.find("Replayed 40 of 40 ticks") != std::string::npos);
    CHECK_MESSAGE(run.output.find("enemies 2") != std::string::npos, run.output);
    CHECK_MESSAGE((run.output + run.errors).find("warning") == std::string::npos, run.errors);
}

TEST_CASE("adventure saves and loads its whole game, and leaves the other scenes out of that") {
    const ReplayFile file;
    run_scene("adventure --frames 1 --set \"save=" + (file.dir / "quest.save").string() + '"' + file.record);
    Recording recording = load_recording(file.path);

    Engine engine;
    const Recorder recorder(engine);
    const auto hit = [&](std::initializer_list<Key> keys) {
        for (const Key key : keys) {
            engine.input().press(key);
            engine.input().release(key);
            engine.tick();
            engine.tick();
        }
    };
    using enum Key;
    const auto visit_the_open_world = [&] { hit({tab, up, enter, tab, down, enter}); };
    hit({enter});
    visit_the_open_world();
    hit({escape, down, enter, enter, enter, down, enter, enter});  // saves, and loads
    visit_the_open_world();
    recording.tape.input = recorder.recording().tape.input;
    recording.tick_count = recorder.tick_count();
    recording.tape.hashes.clear();
    save_recording(recording, file.path);
    const SandboxRun run = run_scene(file.replay);
    CHECK_MESSAGE(run.output.find("health 6 ") != std::string::npos, run.output);
    // The slots were looked at, and neither save_game nor load_game has complained.
    CHECK(run.errors.find("quest-1.save") != std::string::npos);
    CHECK_MESSAGE(run.errors.find("_game") == std::string::npos, run.errors);
}

TEST_CASE("a replay brings the save that its game started from, and touches none") {
    const ReplayFile file, again;
    const std::filesystem::path save = file.dir / "fox.save";
    std::ofstream(save) << "no saved game";
    run_scene("platformer --frames 3 --set \"save=" + save.string() + '"' + file.record);
    REQUIRE(std::filesystem::remove(file.dir / "fox.save.damaged-1"));
    CHECK(run_scene(file.replay).output.find("3 of 3 ticks; no hash differed") != std::string::npos);

    std::ofstream(save) << "a later one";
    run_scene(file.replay + "--frames 2" + again.record);
    CHECK(run_scene(again.replay).output.find("2 of 2 ticks; no hash differed") != std::string::npos);
    CHECK(std::filesystem::file_size(save) == 11);
    CHECK_FALSE(std::filesystem::exists(file.dir / "fox.save.damaged-1"));
}

TEST_CASE("a bad replay or a flag that does not go with one is refused") {
    const ReplayFile file;
    check_replay_fails(file.replay, "run.replay");
    std::ofstream(file.path).close();
    check_replay_fails(file.replay, "run.replay: the file is empty");
    save_recording({}, file.path);
    check_replay_fails(file.replay, "run.replay: another program recorded this replay");
    check_replay_fails(file.replay + "boxes", "excludes");
    check_replay_fails(file.replay + "--seed 1", "excludes");
    check_replay_fails("--hash-interval 1", "requires --record");
    check_replay_fails("--record \"" + scratch_path("missing/file") + '"', "there is no folder");
}
