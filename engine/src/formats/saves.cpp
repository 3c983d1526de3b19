#include "base/check.hpp"
#include "formats/packed_file.hpp"
#include "formats/source_file.hpp"

#include <strata/formats/saves.hpp>
#include <strata/layout.hpp>

namespace strata {

using namespace detail;
namespace fs = std::filesystem;

namespace {

template <class Fn> auto with_path_in_errors(const fs::path& path, const Fn& fn) {
    try {
        return fn();
    } catch (const Error& error) {
        fail(error.code(), path_text(path) + ": " + cause_of(error));
    }
}

}  // namespace

void save_game(Layout layout, const fs::path& path) {
    const ApiCall call;
    const Snapshot snapshot = take_snapshot(layout);
    write_save_file(&layout.engine(), path, snapshot.bytes(), {});
}

Layout load_game(Engine& engine, const fs::path& path) {
    const ApiCall call;
    const Snapshot snapshot(read_save_file(&engine, path));
    return with_path_in_errors(path, [&] { return restore_snapshot(engine, snapshot); });
}

void save_snapshot(const Snapshot& snapshot, const fs::path& path) {
    const ApiCall call;
    if (!snapshot) fail(ErrorCode::invalid_argument, path_text(path) + ": the snapshot to save is empty");
    write_save_file(nullptr, path, snapshot.bytes(), {});
}

Snapshot load_snapshot(const fs::path& path) {
    const ApiCall call;
    return Snapshot(read_save_file(nullptr, path));
}

void save_recording(const Recording& recording, const fs::path& path) {
    const ApiCall call;
    write_replay_file(path, recording.to_bytes());
}

Recording load_recording(const fs::path& path) {
    const ApiCall call;
    const std::vector<std::byte> bytes = read_replay_file(path);
    return with_path_in_errors(path, [&] { return Recording::from_bytes(bytes); });
}

}  // namespace strata
