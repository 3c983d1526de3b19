#include "formats/save_request.hpp"

#include "api/tick_hooks.hpp"
#include "base/fail.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "formats/packed_file.hpp"
#include "replay/game_files.hpp"
#include "replay/snapshot.hpp"

#include <strata/engine.hpp>
#include <strata/error_report.hpp>
#include <strata/packaged.hpp>

namespace strata::detail {
namespace {

struct SaveRequest {
    // Whether it is done with.
    bool operator()(SafePoint point) {
        if (point == SafePoint::shutdown) {
            log_warning(path_text(path) + ": the game ended before it could be saved");
            return true;
        }
        if (is_replayed && !is_replaying(engine)) {  // or it would replace the player's own file
            finish("the replay ended before the game could be saved", Failure::logged);
            return true;
        }
        if (follows_the_change(point)) return false;
        const std::optional<SnapshotObstacle> obstacle = worst_obstacle();
        if (!obstacle) {
            finish({}, Failure::reported);
            return true;
        }
        // After an exception, the tick in which it was asked for is finished by the next.
        const bool would_wait = options.wait || !obstacle->is_callback;
        if (would_wait && obstacle->passes && point != SafePoint::removal) return false;
        const std::string_view why =
            obstacle->passes ? "a layout is being removed" : "playing on will not help";
        finish(would_wait ? "it cannot wait, since " + std::string(why) + ": " + obstacle->description
                          : obstacle->description,
               Failure::reported);
        return true;
    }

    // A save comes before a change of layout, so that quitting to a menu keeps the level. Two changes are
    // better waited for: to an unsaved layout, which loses nothing, and into a level where the engine's
    // states already are.
    bool follows_the_change(SafePoint point) {
        if (layout || point == SafePoint::tick_end) return has_moved_on = false;
        const Layout destination = destination_of(engine);
        if (!destination || !destination.saved()) return has_moved_on || point == SafePoint::layout_change;
        // Whatever the game's `fields` throws here, it throws again when the save is made.
        report_outcome([](const std::optional<Error>&) {}, Failure::logged,
                       [&] {
                           has_moved_on = has_moved_on || (destination != engine.current() &&
                                                           engine_states_lead_into(destination));
                       });
        return has_moved_on;
    }

    std::optional<SnapshotObstacle> worst_obstacle() const {
        std::optional<SnapshotObstacle> worst;
        for (const Layout each : layout ? std::vector{*layout} : saved_layouts(engine)) {
            std::optional<SnapshotObstacle> obstacle = each ? find_obstacle(each) : std::nullopt;
            if (obstacle && (!worst || worst->passes)) worst = std::move(obstacle);
        }
        return worst;
    }

    // Saves, unless there is a reason to refuse.
    void finish(const std::string& refusal, Failure failure) const {
        report_outcome(options.on_done, failure, [&] {
            const ApiCall call("strata::save_game");
            if (!refusal.empty()) fail(ErrorCode::invalid_argument, refusal);
            if (!layout && saved_layouts(engine).empty())
                fail(ErrorCode::invalid_argument, "there is no game to save, since no layout is a saved one");
            const Snapshot snapshot =
                layout ? take_snapshot_for(SnapshotUse::file, *layout) : take_snapshot(engine);
            write_save_file(&engine, path, snapshot.bytes(), options.header);
            keep_made_images(snapshot, path);
        });
    }

    Engine& engine;
    std::optional<Layout> layout;
    std::filesystem::path path;
    SaveOptions options;
    bool is_replayed = is_replaying(engine);
    bool has_moved_on = false;
};

}  // namespace

void request_save(Engine& engine, std::optional<Layout> layout, const std::filesystem::path& path,
                  SaveOptions options) {
    SaveRequest request{engine, layout, path, std::move(options)};
    // As by a save on exit, which must neither throw nor replace the player's.
    if (is_left_by_replay(engine))
        return request.finish("the game is as a replay left it, so it is not saved", Failure::logged);
    if (!is_in_tick(engine)) {
        // An earlier request for the same file must not land on top of this one with an older header.
        reach_safe_point(engine, SafePoint::tick_end);
        const std::optional<SnapshotObstacle> obstacle = request.worst_obstacle();
        if (!obstacle) return request.finish({}, Failure::thrown);
        if (!obstacle->passes || !request.options.wait)
            return request.finish(obstacle->description, Failure::thrown);
    }
    at_safe_points(engine, std::move(request));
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
    } else if (error && failure == Failure::reported && is_packaged()) {
        report_error(error->what());
    } else if (error) {
        log_warning(error->what());
    }
}

}  // namespace strata::detail
