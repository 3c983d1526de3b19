// Replays of the small game.
#include "formats/packed_file.hpp"
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"
#include "support/small_game.hpp"
#include "support/text_files.hpp"

#include <strata/files.hpp>
#include <strata/formats.hpp>
#include <strata/replay.hpp>

namespace strata::fuzz {

namespace {

// The fixture has only keys.
Recording of_every_device() {
    test::SmallGame game;
    const Input input = game.input;
    const Recorder recorder(game.engine, {.hash_interval = 2, .notes = {{"level", "field"}}});
    input.enter_text("h\xC3\xA9");
    input.move_pointer({3.5, 4});
    input.scroll({0, 1});
    input.touch(7, {10, 20});
    game.hold(MouseButton::left, 2);
    input.connect_pad(1);
    input.move_axis(PadAxis::left_x, 0.5, 1);
    input.drive("walk", Vec2{0.25, 1});
    input.lift_touch(7);
    input.set_bindings("drop", {Key::tab, MouseButton::right});
    game.hold(Key::tab, 2);
    game.tick(1);
    return recorder.recording();
}

Seeds replay_seeds() {
    const std::string fixture = "tests/formats/fixtures/walk-v1.replay";
    return {{"version-1-packed", project_file(fixture)},
            {"version-1", as_text(load_recording(PROJECT_FOLDER "/" + fixture).to_bytes())},
            {"version-2",
             as_text(load_recording(PROJECT_FOLDER "/tests/formats/fixtures/files-v2.replay").to_bytes())},
            {"devices", as_text(of_every_device().to_bytes())}};
}

// A recording may be of any length, so only its start is played. That is recorded again.
void play(const Recording& recording) {
    test::SmallGame game(recording.config);
    const std::vector<Control> own = game.input.bindings("drop");
    {
        const Recorder recorder(game.engine, {.hash_interval = 0});
        const Replayer replayer(game.engine, recording, {.stop_at_divergence = false});
        // What a recording of version 1 lacks comes from the disk, which no input should depend on.
        if (recording.tape.files) {
            succeeds([&] { game.engine.files().list("diary"); });
            succeeds([&] { read_save_header(game.engine, "diary/start"); });
        }
        succeeds([&] {
            while (!replayer.finished() && replayer.tick_count() < 100) game.engine.tick();
        });
        Recording::from_bytes(recorder.recording().to_bytes());
    }
    require(game.input.bindings("drop") == own, "the player's bindings return after a replay");
    succeeds([&] { game.input.pointer(game.ground); });
    succeeds([&] { game.engine.advance(0.02); });
    exercise(game.field);
}

bool run_replay(std::string_view input) {
    const std::filesystem::path file = scratch_file("game.replay");
    if (is_packed(input)) {
        test::write_text(file, std::string(input));
        if (!succeeds([&] { load_recording(file); }))
            test::write_text(file, with_right_checksum(std::string(input)));
    } else {
        detail::write_replay_file(file, std::as_bytes(std::span(input)));
    }
    Recording recording;
    if (!succeeds([&] { recording = load_recording(file); })) return false;
    const std::vector<std::byte> saved = recording.to_bytes();
    require(Recording::from_bytes(saved).to_bytes() == saved, "a recording loads as it was saved");
    play(recording);
    return true;
}

}  // namespace

const Target replays{"replays", replay_seeds, run_replay, mutate_tagged};

}  // namespace strata::fuzz
