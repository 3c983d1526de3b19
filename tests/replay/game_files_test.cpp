#include "base/portable_path.hpp"
#include "support/checks.hpp"
#include "support/diary_game.hpp"
#include "support/log_capture.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/folders.hpp>
#include <strata/replay.hpp>

namespace strata::test {
namespace {

struct PlayersFolder {
    PlayersFolder() { detail::name_folder(path, "<test>"); }

    Recording record_diary() const {
        write_text(path / "start", "S");
        write_text(path / "old", "O");
        DiaryGame game;
        const Recorder recorder(game.engine, {.hash_interval = 1});
        game.start(path);
        game.tick(2);
        REQUIRE(game.seen == diary_of_two_ticks);
        return Recording::from_bytes(recorder.recording().to_bytes());
    }

    ScratchDir dir;
    std::filesystem::path path = dir / "saves" / "";
};

std::size_t stored_file_bytes(const Recorder& recorder) {
    std::size_t bytes = 0;
    const Recording recording = recorder.recording();
    for (const auto& event : recording.tape.files.value()) bytes += event.answer.bytes.size();
    return bytes;
}

TEST_CASE_FIXTURE(PlayersFolder, "an engine reads, writes, lists, tests and deletes files") {
    Engine engine;
    const Files files = engine.files();
    CHECK(files.list(path).empty());
    for (const char* name : {"b", "a", "inner/c"}) files.write(path / name, std::string("\0\r\n", 3));
    write_text(path / "1.strata-tmp", "half");
    CHECK(files.list(path) == std::vector{path / "a", path / "b"});
    CHECK(files.read(path / "inner/c") == std::string("\0\r\n", 3));
    files.remove(path / "a");
    files.remove(path / "a");
    CHECK((files.exists(path / "b") && !files.exists(path / "a") && !files.exists(path / "inner")));
    CHECK_ERROR(not_found, "Files::read: " + (path / "a").string() + ": the file does not",
                files.read(path / "a"));
    CHECK_ERROR(platform, "it is a folder", files.remove(path / "inner"));
    CHECK_ERROR(platform, "cannot be listed", files.list(path / "b"));
    std::filesystem::resize_file(path / "b", max_file_bytes + 1);
    CHECK_ERROR(limit_exceeded, "too large", files.read(path / "b"));
}

TEST_CASE_FIXTURE(PlayersFolder, "a replay finds what the recorded game found, on another machine too") {
    const Recording recording = record_diary();
    const PlayersFolder elsewhere;
    write_text(elsewhere.path / "old", "the viewer's");
    DiaryGame game;
    Replayer replayer(game.engine, recording);
    game.start(elsewhere.path);
    CHECK_FALSE(replayer.run());
    CHECK(game.seen == diary_of_two_ticks);
    // It has finished, so this is the disk again.
    CHECK(game.engine.files().list(elsewhere.path) == std::vector{elsewhere.path / "old"});
    CHECK(read_text(elsewhere.path / "old") == "the viewer's");
}

TEST_CASE("paths in the program's folder are recorded without it") {
    CHECK(detail::portable_path(program_folder() / "a/./b") == "<program>/a/b");
    CHECK(detail::portable_path(program_folder() / "../b") == "<program>/../b");
    CHECK(detail::portable_path(program_folder()) ==
          detail::portable_path((program_folder() / "a").parent_path()));
    CHECK(detail::portable_path("./saves/") == "saves");
}

TEST_CASE_FIXTURE(PlayersFolder, "a recording of a replay has its files, those of the setup too") {
    DiaryGame first, second;
    Replayer replayer(first.engine, record_diary());
    first.start(path);
    const Recorder recorder(first.engine);
    replayer.run();
    std::filesystem::remove_all(path);
    Replayer again(second.engine, recorder.recording());
    second.start(path);
    CHECK_FALSE(again.run());
    CHECK(second.seen == diary_of_two_ticks);
}

TEST_CASE_FIXTURE(PlayersFolder, "a file is stored once, and again only if something but a tick changed it") {
    const auto play = [&](SmallGame& game, bool is_recorded) {
        const Files files = game.engine.files();
        std::string seen;
        game.field.on_tick([&](double) {
            files.write(path / "own", "written by a tick");
            seen += files.read(path / "own").substr(0, 1) + files.read(path / "shared");
        });
        game.tick(2);
        if (is_recorded) write_text(path / "shared", "2");
        game.tick(1);
        if (is_recorded) files.write(path / "shared", "3");
        game.tick(2);
        return seen;
    };
    write_text(path / "shared", "1");
    SmallGame recorded, replayed;
    const Recorder recorder(recorded.engine);
    CHECK(play(recorded, true) == "w1w1w2w3w3");
    CHECK(stored_file_bytes(recorder) == 3);
    const Replayer replayer(replayed.engine, recorder.recording());
    CHECK(play(replayed, false) == "w1w1w2w3w3");
}

TEST_CASE_FIXTURE(PlayersFolder,
                  "a replay answers early for what was read between ticks, and finds nothing else") {
    write_text(path / "menu", "M");
    write_text(path / "other", "O");
    Engine recorded, replayed;
    const Recorder recorder(recorded);
    recorded.tick();
    recorded.files().read(path / "menu");
    recorded.tick();
    const LogCapture log;
    const Replayer replayer(replayed, recorder.recording());
    CHECK(replayed.files().read(path / "menu") == "M");
    CHECK_FALSE(replayed.files().exists(path / "other"));
    CHECK_ERROR(not_found, "other: the file does not exist", replayed.files().read(path / "other"));
    CHECK(log.count("did not ask for this") == 1);
}

TEST_CASE_FIXTURE(PlayersFolder, "a recording without files reads the disk, and writes only to memory") {
    write_text(path / "a", "A");
    write_text(path / "b", "B");
    Engine engine;
    const Files files = engine.files();
    const Replayer replayer(engine, Recording::from_bytes(Recording{.tick_count = 1}.to_bytes()));
    CHECK(files.read(path / "a") == "A");
    files.write(path / "a", "new");
    files.write(path / "c", "C");
    files.remove(path / "b");
    CHECK(files.read(path / "a") == "new");
    CHECK_FALSE(files.exists(path / "b"));
    CHECK(files.list(path) == std::vector{path / "a", path / "c"});
    CHECK(read_text(path / "a") + read_text(path / "b") + read_text(path / "c") == "AB");
}

TEST_CASE_FIXTURE(PlayersFolder,
                  "a file that is too large for a recording is left out, and its replay says so") {
    write_text(path / "huge", "");
    std::filesystem::resize_file(path / "huge", max_recorded_file_bytes + 1);
    Engine recorded, replayed;
    const LogCapture log;
    const Recorder recorder(recorded);
    CHECK(recorded.files().read(path / "huge").size() == max_recorded_file_bytes + 1);
    recorded.tick();
    CHECK(log.count("the recording lacks this file") == 1);
    const Replayer replayer(replayed, recorder.recording());
    CHECK_ERROR(limit_exceeded, "huge: the recording lacks this file", replayed.files().read(path / "huge"));
}

TEST_CASE_FIXTURE(PlayersFolder, "a recording whose files make no sense is refused") {
    const auto read_back = [](std::vector<detail::RecordingData::FileEvent> events) {
        Recording::from_bytes(Recording{.tape = {.files = std::move(events)}}.to_bytes());
    };
    CHECK_ERROR(bad_file, "out of order", read_back({{.moment = {2, 0}}, {.moment = {1, 0}}}));
    CHECK_ERROR(bad_file, "no file's", read_back({{.answer = {.names = {"../a"}}}}));
}

}  // namespace
}  // namespace strata::test
