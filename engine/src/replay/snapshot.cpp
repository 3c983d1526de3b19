#include "replay/snapshot.hpp"

#include "animation/waiting_callbacks.hpp"
#include "api/tick_hooks.hpp"
#include "base/fail.hpp"
#include "base/files.hpp"
#include "replay/builtin_saving.hpp"

#include <strata/engine.hpp>

#include <map>
#include <mutex>

namespace strata {

using namespace detail;

namespace {

void require_exact(const Layout& layout) {
    if (const std::optional<SnapshotObstacle> obstacle = find_obstacle(layout))
        fail(ErrorCode::invalid_argument, obstacle->description);
}

}  // namespace

std::optional<SnapshotObstacle> detail::find_obstacle(const Layout& layout) {
    const bool plays = layout == destination_of(layout.engine()) || layout == next_to_play(layout.engine()) ||
                       layout.engine().has_overlay(layout);
    if (std::optional<std::string> tick = find_unfinished_tick(layout))
        return SnapshotObstacle{std::move(*tick), plays, false};
    if (std::optional<WaitingCallback> callback = find_waiting_callback(layout))
        return SnapshotObstacle{std::move(callback->description), plays && !callback->never_ends, true};
    return std::nullopt;
}

// One table for the process, since save_snapshot has no engine and runs on any thread.
void detail::keep_made_images(const Snapshot& snapshot, const std::filesystem::path& file) {
    static std::mutex mutex;
    static std::map<std::filesystem::path, std::shared_ptr<const void>> by_file;
    const std::filesystem::path key = full_path(file);
    const std::scoped_lock lock(mutex);
    if (const auto& images = SnapshotAccess::made_images(snapshot)) {
        by_file[key] = images;
    } else {
        by_file.erase(key);
    }
}

Snapshot detail::take_snapshot_for(SnapshotUse use, const Layout& layout) {
    register_builtin_saving(layout.engine());
    require_exact(layout);
    return SnapshotAccess::make(write_layout(layout, Snapshot::version, use));
}

Layout detail::restore_as(Restore restore, Engine& engine, const Snapshot& snapshot,
                          const std::function<void(Layout)>& subscribe) {
    register_builtin_saving(engine);
    return read_snapshot(engine, snapshot.bytes(), Snapshot::version, restore, subscribe);
}

Snapshot take_snapshot(Layout layout) {
    const ApiCall call;
    return take_snapshot_for(SnapshotUse::checkpoint, layout);
}

Snapshot take_snapshot(Engine& engine) {
    const ApiCall call;
    register_builtin_saving(engine);
    // An unsaved layout's tick changes the engine's states too.
    if (const Layout ticking = ticking_layout(engine))
        fail(ErrorCode::invalid_argument, *find_unfinished_tick(ticking));
    for (const Layout layout : saved_layouts(engine)) require_exact(layout);
    return SnapshotAccess::make(write_game(engine, Snapshot::version));
}

Layout restore_snapshot(Engine& engine, const Snapshot& snapshot) {
    const ApiCall call;
    return restore_as(Restore::layout, engine, snapshot, {});
}

Layout restore_game(Engine& engine, const Snapshot& snapshot, const std::function<void(Layout)>& subscribe) {
    const ApiCall call;
    return restore_as(Restore::game, engine, snapshot, subscribe);
}

std::uint64_t state_hash(Layout layout) {
    const ApiCall call;
    register_builtin_saving(layout.engine());
    return hash_layout(layout);
}

std::uint64_t state_hash(Engine& engine) {
    const ApiCall call;
    register_builtin_saving(engine);
    return hash_game(engine);
}

}  // namespace strata
