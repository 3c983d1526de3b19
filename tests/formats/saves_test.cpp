#include "support/checks.hpp"
#include "support/scratch_dir.hpp"
#include "support/small_game.hpp"
#include "support/text_files.hpp"

#include <strata/formats/saves.hpp>
#include <strata/replay.hpp>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif

using namespace strata;
using namespace strata::test;

namespace {

// Bytes that do not compress.
Snapshot noise_snapshot(std::size_t size, std::uint64_t seed) {
    Random random(seed);
    std::vector<std::byte> bytes(size);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random.next());
    return Snapshot(std::move(bytes));
}

// Mends the checksum of an edited file, by the CRC-32 that the format names.
std::string with_checksum(std::string file) {
    std::uint32_t crc = ~0U;
    for (const char byte : file.substr(0, 28) + file.substr(32)) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB8'8320;
    }
    for (std::size_t at = 0; at < 4; ++at) file[28 + at] = static_cast<char>(~crc >> 8 * at);
    return file;
}

void check_damage_is_refused(const std::filesystem::path& path, const std::function<void()>& load) {
    const std::string whole = read_text(path);
    const auto check = [&](const std::string& file, ErrorCode code, const std::string& cause) {
        write_text(path, file);
        CHECK(error_mismatch(code, cause, load) == "");
        CHECK(error_mismatch(code, path.string() + ": ", load) == "");
        CHECK(read_text(path) == file);
    };
    const auto edited = [&](std::size_t at, int value) {
        return std::string(whole).replace(at, 1, 1, static_cast<char>(value));
    };
    const std::size_t contents = whole.starts_with("STRATASV") ? 40 : 32;
    REQUIRE(with_checksum(whole) == whole);
    check("", ErrorCode::bad_file, "the file is empty");
    check("<map/>", ErrorCode::bad_file, "this is not a Strata");
    check(whole + "\n", ErrorCode::bad_file, "corrupt");
    check(edited(8, 99), ErrorCode::bad_file, "version 99, which is newer");
    check(with_checksum(edited(18, 1)), ErrorCode::limit_exceeded, "the limit is");
    check(with_checksum(edited(26, 1)), ErrorCode::limit_exceeded, "the limit is");
    for (const std::string& file : {edited(15, 15), edited(13, 0), edited(contents, 0)})
        check(with_checksum(file), ErrorCode::bad_file, "does not unpack");
    for (std::size_t at = 1; at < whole.size(); at += at < 34 ? 1 : 17) {
        check(whole.substr(0, at), ErrorCode::bad_file, "truncated");
        if (at >= contents || at / 4 == 7)
            check(edited(at, whole[at] ^ 4), ErrorCode::bad_file, "checksum is wrong");
    }
    std::filesystem::resize_file(path, max_snapshot_bytes * 2);
    CHECK_ERROR(limit_exceeded, "the limit is", load());
    std::filesystem::remove(path);
    CHECK_ERROR(not_found, path.string(), load());
}

}  // namespace

TEST_CASE("a saved game loads in another engine") {
    const ScratchDir dir;
    SmallGame game, other;
    game.hold(Key::space, 3);
    save_game(game.cave, dir / u8"new folder/één.save");
    save_game(game.field, dir / u8"new folder/één.save");
    CHECK(state_hash(load_game(other.engine, dir / u8"new folder/één.save")) == state_hash(game.field));

    Engine stranger;
    CHECK_ERROR(not_found, ".save: the save names the type",
                load_game(stranger, dir / u8"new folder/één.save"));
    CHECK(stranger.layouts().empty());
}

TEST_CASE("a snapshot of any size and redundancy comes back from its file") {
    const ScratchDir dir;
    for (const std::size_t size : {1U, 100U, 131'072U, 3'000'000U}) {
        for (const Snapshot& snapshot : {noise_snapshot(size, 1), Snapshot(std::vector<std::byte>(size))}) {
            save_snapshot(snapshot, dir / "a");
            CHECK(load_snapshot(dir / "a") == snapshot);
        }
    }
    CHECK_ERROR(invalid_argument, "empty", save_snapshot({}, dir / "a"));
    CHECK_ERROR(platform, "it is a folder", save_snapshot(noise_snapshot(1, 1), dir / "."));
}

TEST_CASE("a bad save or replay is refused with its path and its fault, and changes nothing") {
    const ScratchDir dir;
    SmallGame game;
    const Recorder recorder(game.engine);
    game.hold(Key::space, 3);
    save_game(game.field, dir / "save");
    save_recording(recorder.recording(), dir / "replay");
    CHECK_ERROR(bad_file, "replay: this is a replay file, and not a save",
                load_game(game.engine, dir / "replay"));
    CHECK_ERROR(bad_file, "save: this is a save file, and not a replay", load_recording(dir / "save"));
    check_damage_is_refused(dir / "save", [&] { load_game(game.engine, dir / "save"); });
    check_damage_is_refused(dir / "replay", [&] { load_recording(dir / "replay"); });
    CHECK(game.engine.layouts().size() == 2);
}

// A fixture stands for the files that players have. It is never regenerated: a new version adds another.
TEST_CASE("a replay of version 1 plays") {
    const Recording recording = load_recording(FIXTURES "/walk-v1.replay");
    CHECK(recording.notes.at("level") == "field");
    CHECK(recording.config.seed == 7);
    SmallGame game(recording.config);
    Replayer replayer(game.engine, recording);
    CHECK(replayer.can_check() == (state_hash_version == 1));
    CHECK_MESSAGE(!replayer.run(), "if the hash has changed on purpose, raise state_hash_version");
    CHECK(replayer.tick_count() == 100);
    CHECK(game.hero.position() == Vec2{80, 10});
    CHECK(game.field.count(game.coin) == 1);
    CHECK(game.engine.current() == game.cave);
}

#ifndef _WIN32
TEST_CASE("a write that fails or is killed halfway leaves the old file whole") {
    static constexpr rlim_t room = 50'000;
    const ScratchDir dir;
    const Snapshot old = noise_snapshot(1000, 1), larger = noise_snapshot(2 * room, 2);
    save_snapshot(old, dir / "slot");

    // The system sends SIGXFSZ when the child has written as much as it may.
    const auto save_in_child = [&](void (*on_full)(int)) {
        const pid_t child = fork();
        if (child == 0) {
            const rlimit limit{room, room};
            if (std::signal(SIGXFSZ, on_full) == SIG_ERR || setrlimit(RLIMIT_FSIZE, &limit) != 0) _exit(2);
            const auto save = [&] { save_snapshot(larger, dir / "slot"); };
            _exit(
                error_mismatch(ErrorCode::platform, "slot: the save cannot be written: File too large", save)
                        .empty()
                    ? 0
                    : 1);
        }
        int status = 0;
        REQUIRE(waitpid(child, &status, 0) == child);
        return status;
    };
    const auto leftover_bytes = [&] {
        std::uintmax_t bytes = 0;
        for (const auto& entry : std::filesystem::directory_iterator(dir / "."))
            bytes += entry.path().filename() == "slot" ? 0 : entry.file_size();
        return bytes;
    };

    CHECK(save_in_child(SIG_IGN) == 0);
    CHECK(load_snapshot(dir / "slot") == old);
    CHECK(leftover_bytes() == 0);

    const int killed = save_in_child([](int) { kill(getpid(), SIGKILL); });
    CHECK((WIFSIGNALED(killed) && WTERMSIG(killed) == SIGKILL));
    CHECK(leftover_bytes() == room);
    CHECK(load_snapshot(dir / "slot") == old);

    save_snapshot(larger, dir / "slot");
    CHECK(load_snapshot(dir / "slot") == larger);
    CHECK(leftover_bytes() == 0);
}
#endif
