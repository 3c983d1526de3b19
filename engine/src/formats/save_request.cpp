#include "formats/save_request.hpp"

#include "api/tick_hooks.hpp"
#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "formats/packed_file.hpp"
#include "replay/game_files.hpp"
#include "replay/snapshot.hpp"

#include <strata/engine.hpp>

namespace strata::detail {
namespace {

struct SaveRequest {
    // Whether it is done with.
    bool operator()(RestPoint point) const {
        if (point == RestPoint::shutdown) {
            log_warning(path_text(path) + ": the game ended before it could be saved");
            return true;
        }
        if (is_replayed && !is_replaying(engine)) {  // or it would replace the player's own file
            finish(SnapshotObstacle{"the replay ended before the game could be saved"}, Failure::logged);
            return true;
        }
        const std::optional<SnapshotObstacle> obstacle = worst_obstacle();
        // After an exception, the tick in which it was asked for is finished by the next.
        if (obstacle && obstacle->passes && (options.wait || !obstacle->is_callback) &&
            point != RestPoint::removal)
            return false;
        finish(obstacle, Failure::logged);
        return true;
    }

    std::optional<SnapshotObstacle> worst_obstacle() const {
        std::optional<SnapshotObstacle> worst;
        for (const Layout each : layout ? std::vector{*layout} : saved_layouts(engine)) {
            std::optional<SnapshotObstacle> obstacle = each ? find_obstacle(each) : std::nullopt;
            if (obstacle && (!worst || worst->passes)) worst = std::move(obstacle);
        }
        return worst;
    }

    void finish(const std::optional<SnapshotObstacle>& obstacle, Failure failure) const {
        report_outcome(options.on_done, failure, [&] {
            const ApiCall call("strata::save_game");
            if (obstacle) fail(ErrorCode::invalid_argument, obstacle->description);
            const Snapshot snapshot =
                layout ? take_snapshot_for(SnapshotUse::file, *layout) : take_snapshot(engine);
            write_save_file(&engine, path, snapshot.bytes(), options.header);
        });
    }

    Engine& engine;
    std::optional<Layout> layout;
    std::filesystem::path path;
    SaveOptions options;
    bool is_replayed = is_replaying(engine);
};

}  // namespace

void request_save(Engine& engine, std::optional<Layout> layout, const std::filesystem::path& path,
                  SaveOptions options) {
    SaveRequest request{engine, layout, path, std::move(options)};
    if (!is_in_tick(engine)) {
        // An earlier request for the same file must not land on top of this one with an older header.
        run_rest_tasks(engine, RestPoint::tick_end);
        const std::optional<SnapshotObstacle> obstacle = request.worst_obstacle();
        if (!(obstacle && obstacle->passes && request.options.wait))
            return request.finish(obstacle, Failure::thrown);
    }
    when_at_rest(engine, std::move(request));
}

void report_outcome(const OutcomeCallback& on_done, Failure failure, FunctionRef<void()> work) {
    if (!on_done && failure == Failure::thrown) return work();
    std::optional<Error> error;
    try {
        work();
    } catch (const Error& caught) {
        error = caught;
    } catch (const std::exception& caught) {  // from the game's own `fields` or hooks, or for want of memory
        error = Error(ErrorCode::platform, caught.what());
    }
    const CallbackScope callbacks;
    if (on_done) {
        on_done(error);
    } else if (error) {
        log_warning(error->what());
    }
}

}  // namespace strata::detail
