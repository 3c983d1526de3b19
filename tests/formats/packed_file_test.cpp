#include "formats/packed_file.hpp"
#include "support/checks.hpp"
#include "support/diary_game.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/formats.hpp>

#include <thread>

namespace strata::test {
namespace {

struct SaveWithHeader {
    SaveWithHeader() { write(header); }
    void write(const SaveHeader& with) const {
        detail::write_save_file(nullptr, path, snapshot.bytes(), with);
    }

    ScratchDir dir;
    std::filesystem::path path = dir / "1.save";
    SmallGame game;
    Snapshot snapshot = take_snapshot(game.field);
    SaveHeader header{.level = "Höhle",
                      .play_time = 61.5,
                      .notes = {{"hero", "Ann"}},
                      .thumbnail = {{2, 1}, {{1, 2, 3, 4}, {5, 6, 7, 8}}}};
};

TEST_CASE_FIXTURE(SaveWithHeader, "a save's header is read without the rest, and has its own checksum") {
    CHECK(read_save_header(game.engine, path) == header);
    CHECK(load_snapshot(path) == snapshot);

    const std::string whole = read_text(path);
    const std::size_t end = 40U + static_cast<unsigned char>(whole[32]);
    write_text(path, whole.substr(0, end));
    CHECK(read_save_header(game.engine, path) == header);
    for (std::size_t at = 1; at < end; ++at) {
        write_text(path, whole.substr(0, at));
        CHECK_ERROR(bad_file, "1.save: the file is truncated", read_save_header(game.engine, path));
        if (at < 32) continue;
        write_text(path, std::string(whole).replace(at, 1, 1, static_cast<char>(whole[at] ^ 16)));
        CHECK_ERROR(bad_file, "1.save: the file is", read_save_header(game.engine, path));
        CHECK_ERROR(bad_file, "1.save: the file is", load_snapshot(path));
    }
    write({});
    CHECK(read_save_header(game.engine, path) == SaveHeader{});
    CHECK(read_save_header(game.engine, FIXTURES "/field-v1.save") == SaveHeader{});
    CHECK(load_game(game.engine, FIXTURES "/field-v1.save").name() == "field");
    CHECK(read_save_header(game.engine, FIXTURES "/header-v2.save") == header);
    CHECK_ERROR(not_found, "2.save", read_save_header(game.engine, dir / "2.save"));
    CHECK_ERROR(bad_file, "this is a replay", read_save_header(game.engine, FIXTURES "/walk-v1.replay"));
}

TEST_CASE_FIXTURE(SaveWithHeader, "a bad header is refused, and the old save stays") {
    CHECK_ERROR(limit_exceeded, "header", write({.level = std::string(max_save_header_bytes, 'a')}));
    CHECK_ERROR(invalid_argument, "pixels", write({.thumbnail = {{2, 2}, {Color{}}}}));
    CHECK_ERROR(invalid_argument, "play time", write({.play_time = std::numeric_limits<double>::infinity()}));
    CHECK(read_save_header(game.engine, path) == header);
}

TEST_CASE_FIXTURE(SaveWithHeader, "a recording holds only the header that a menu read") {
    const Recorder recorder(game.engine);
    read_save_header(game.engine, path);
    game.tick(1);
    const Recording recording = recorder.recording();
    CHECK(recording.tape.files.value().at(0).answer.bytes.size() ==
          40U + static_cast<unsigned char>(read_text(path)[32]));
    std::filesystem::remove(path);

    SmallGame other;
    const Replayer replayer(other.engine, recording);
    CHECK(read_save_header(other.engine, path) == header);
    detail::write_save_file(&other.engine, path, snapshot.bytes(), {.level = "later"});
    CHECK(read_save_header(other.engine, path).level == "later");
    CHECK(load_game(other.engine, path).name() == "field");
    CHECK_FALSE(std::filesystem::exists(path));
}

TEST_CASE_FIXTURE(SaveWithHeader, "nothing writes a file while a replay plays, in any thread") {
    const std::string before = read_text(path);
    const auto write_all = [&] {
        save_snapshot(snapshot, path);
        save_recording({}, dir / "a.replay");
        save_settings({}, dir / "settings.json");
    };
    const auto file_count = [&] { return std::distance(std::filesystem::directory_iterator(dir / "."), {}); };
    Replayer replayer(game.engine, {.tick_count = 1});
    save_game(game.cave, path);
    std::thread(write_all).join();
    CHECK(read_text(path) == before);
    CHECK(file_count() == 1);
    replayer.run();
    write_all();
    CHECK(file_count() == 3);
}

// A fixture stands for the files that players have. It is never regenerated: a new version adds another.
TEST_CASE("a replay of version 2 plays with the files that it holds") {
    DiaryGame game;
    Replayer replayer(game.engine, load_recording(FIXTURES "/files-v2.replay"));
    game.start("diary");
    CHECK_FALSE(replayer.run());
    CHECK(game.seen == diary_of_two_ticks);
    CHECK_FALSE(std::filesystem::exists("diary"));
}

}  // namespace
}  // namespace strata::test
