#include "api/tick_hooks.hpp"
#include "base/check.hpp"
#include "formats/levels/level_saving.hpp"
#include "formats/packed_file.hpp"
#include "formats/save_request.hpp"
#include "formats/source_file.hpp"
#include "replay/game_files.hpp"
#include "replay/snapshot.hpp"

#include <strata/engine.hpp>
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

Layout load_as(Restore restore, Engine& engine, const fs::path& path,
               const std::function<void(Layout)>& subscribe) {
    // A save that this tick asked for may be the very file.
    if (!is_in_tick(engine)) reach_safe_point(engine, SafePoint::tick_end);
    const Snapshot snapshot(read_save_file(&engine, path));
    engine.state<LevelSaving>();
    const Layout loaded =
        with_path_in_errors(path, [&] { return restore_as(restore, engine, snapshot, subscribe); });
    set_left_by_replay(engine, false);
    return loaded;
}

}  // namespace

void save_game(Engine& engine, const fs::path& path, SaveOptions options) {
    const ApiCall call;
    request_save(engine, std::nullopt, path, std::move(options));
}

void save_game(Layout layout, const fs::path& path, SaveOptions options) {
    const ApiCall call;
    request_save(layout.engine(), layout, path, std::move(options));
}

void load_game(Engine& engine, const fs::path& path, LoadOptions options) {
    const auto load = [&engine, path, options = std::move(options)](Failure failure) {
        report_outcome(options.on_done, failure, [&] {
            const ApiCall call("strata::load_game");
            load_as(Restore::game, engine, path, options.subscribe);
        });
    };
    if (!is_in_tick(engine)) return load(Failure::thrown);
    engine.defer([load] { load(Failure::reported); });
}

Layout load_game(Engine& engine, const fs::path& path) {
    const ApiCall call;
    return load_as(Restore::saved_file, engine, path, {});
}

void save_snapshot(const Snapshot& snapshot, const fs::path& path) {
    const ApiCall call;
    if (!snapshot) fail(ErrorCode::invalid_argument, path_text(path) + ": the snapshot to save is empty");
    write_save_file(nullptr, path, snapshot.bytes(), {});
    keep_made_images(snapshot, path);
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
