#include "api/tick_hooks.hpp"
#include "base/check.hpp"
#include "base/log.hpp"
#include "replay/file_track.hpp"
#include "replay/game_files.hpp"
#include "replay/game_state.hpp"
#include "replay/input_track.hpp"
#include "replay/recorded_options.hpp"
#include "text/translation/language_hooks.hpp"

#include <strata/engine.hpp>
#include <strata/input.hpp>
#include <strata/replay.hpp>
#include <strata/snapshot.hpp>
#include <strata/subscription.hpp>
#include <strata/translation.hpp>

#include <spdlog/fmt/fmt.h>

namespace strata {

using namespace detail;

namespace {

void require_same_config(const EngineConfig& recorded, const EngineConfig& own) {
    const auto require = [](std::string_view what, const auto& wanted, const auto& found) {
        if (wanted == found) return;
        fail(ErrorCode::invalid_argument,
             fmt::format("the recording's {} is {}, but the engine's is {}; make the engine with "
                         "Recording::config",
                         what, wanted, found));
    };
    const auto size_text = [](glm::ivec2 size) { return fmt::format("{}x{}", size.x, size.y); };
    require("seed", recorded.seed, own.seed);
    require("tick rate", recorded.tick_rate, own.tick_rate);
    require("viewport", size_text(recorded.viewport), size_text(own.viewport));
}

}  // namespace

struct Replayer::State {
    State(Engine& game, Recording source, const ReplayOptions& wanted)
        : engine(game), recording(std::move(source)), options(wanted), track(recording.tape.input),
          files(std::make_shared<FileTrackReader>(recording.tape.files)) {
        attach(engine, files);
    }

    void begin_tick() {
        if (ticks == 0 && recording.tape.seeded_layouts)
            seeded_layout_count(engine) = *recording.tape.seeded_layouts;
        if (ticks == 0) resize_screen_now(engine, recording.tape.screen);
        take_language();
        if (ticks == 0) engine.state<RecordedOptions>().replay(recording.tape.options);
        check_progress();  // at the start
        if (finished) return;
        try {
            note_players_bindings();
            const std::vector<RecordingData::Bindings>& changes = recording.tape.bindings;
            while (changes_made < changes.size() && changes[changes_made].tick <= ticks + 1) ++changes_made;
            // Every tick, since the player may have rebound something in between.
            if (changes_made > 0) apply_bindings(engine, changes[changes_made - 1].all);
            engine.input().inject(track.next_tick());
        } catch (const Error&) {
            finish();
            throw;
        }
        ++ticks;
        files->clock.begin_tick();
        was_paused = engine.paused();
    }

    void take_language() {
        const std::vector<RecordingData::Language>& changes = recording.tape.languages;
        if (languages_taken == 0) players_language = chosen_language(engine);
        while (languages_taken < changes.size() && changes[languages_taken].tick <= ticks + 1)
            ++languages_taken;
        if (languages_taken > 0 && language(engine) != changes[languages_taken - 1].code)
            set_language(engine, changes[languages_taken - 1].code);
    }

    // Also of what the game has defined since the last tick, before the recorded ones replace them.
    void note_players_bindings() {
        const Input input = engine.input();
        std::size_t index = 0;
        each_binding(engine,
                     [&](const std::string& name, std::span<const Control> controls, double dead_zone) {
                         if (index++ < players_bindings.size()) return;
                         players_bindings.push_back({name, {controls.begin(), controls.end()}, dead_zone});
                         if (input.has_action(name) && !was_rebound(input, name))
                             actions_not_rebound.push_back(name);
                     });
    }

    void end_tick() {
        files->clock.end_tick();
        check_progress();
        if (finished) return;
        if (can_check() && !divergence) warmer.end_tick(engine);
        // What ended a pause that the game itself began was no part of any tick, so it would never come.
        if (!was_paused) engine.set_paused(false);
    }

    void check_progress() {
        for (; next_hash < recording.tape.hashes.size() && recording.tape.hashes[next_hash].tick <= ticks;
             ++next_hash) {
            if (divergence || !can_check()) continue;
            const RecordingData::Hash& recorded = recording.tape.hashes[next_hash];
            if (const std::uint64_t replayed = current_hash(engine); replayed != recorded.value) {
                divergence = {recorded.tick, last_agreed, recorded.value, replayed};
            } else {
                last_agreed = recorded.tick;
            }
        }
        if (is_over()) finish();
    }

    bool can_check() const { return recording.tape.hash_version == state_hash_version; }
    bool is_over() const {
        return ticks >= recording.tick_count || (divergence && options.stop_at_divergence);
    }

    void finish() {
        let_go();
        if (options.pause_at_end) engine.set_paused(true);
    }

    void let_go() {
        if (!finished && ticks > 0) set_left_by_replay(engine, true);
        const bool was_playing = !std::exchange(finished, true);
        hook.cancel();
        files.reset();
        if (std::exchange(languages_taken, 0) > 0) restore_chosen_language(engine, players_language);
        apply_bindings(engine, std::exchange(players_bindings, {}));
        // What the recorded game rebound in its ticks was not this player's choice.
        for (const std::string& name : std::exchange(actions_not_rebound, {}))
            was_rebound(engine.input(), name) = false;
        if (was_playing) engine.state<RecordedOptions>().replay(std::nullopt);
    }

    Engine& engine;
    Recording recording;
    ReplayOptions options;
    InputTrackReader track;
    HashWarmer warmer;
    std::shared_ptr<FileTrackReader> files;  // null once it has finished
    Subscription hook;

    std::uint64_t ticks = 0;
    std::size_t next_hash = 0;
    std::size_t changes_made = 0;
    std::size_t languages_taken = 0;
    std::optional<std::string> players_language;
    std::vector<RecordingData::Binding> players_bindings;
    std::vector<std::string> actions_not_rebound;
    std::optional<std::uint64_t> last_agreed;
    std::optional<Divergence> divergence;
    bool was_paused = true;
    bool finished = false;
};

std::string to_string(const Divergence& divergence) {
    if (divergence.tick == 0)
        return "the replay diverged at tick 0: the game did not start as the recorded one did";
    std::string text = fmt::format("the replay diverged at tick {}", divergence.tick);
    if (divergence.last_agreed) text += fmt::format("; it last agreed at tick {}", *divergence.last_agreed);
    return text;
}

Replayer::Replayer(Engine& engine, Recording recording, const ReplayOptions& options) {
    const ApiCall call;
    require_same_config(recording.config, engine.config());
    state_ = std::make_unique<State>(engine, std::move(recording), options);
    State& state = *state_;
    if (!state.can_check()) {
        log_warning(
            fmt::format("the recording's hashes are of version {} and this program's of version {}, so "
                        "the replay cannot be checked",
                        state.recording.tape.hash_version, state_hash_version));
    }
    if (state.is_over()) {
        state.finish();
        return;
    }
    state.hook = hook_ticks(engine, [&state](TickMoment moment) {
        if (moment == TickMoment::before_input) state.begin_tick();
        if (moment == TickMoment::done && state.ticks > 0) state.end_tick();
        if (moment == TickMoment::failed && state.ticks > 0) state.check_progress();
    });
}

// NOLINTNEXTLINE(bugprone-exception-escape): the player's bindings were valid, and names are never removed
Replayer::~Replayer() {
    state_->let_go();
}

const Recording& Replayer::recording() const {
    return state_->recording;
}

std::uint64_t Replayer::tick_count() const {
    return state_->ticks;
}

bool Replayer::finished() const {
    return state_->finished;
}

std::optional<Divergence> Replayer::run() {
    const ApiCall call;
    while (!finished()) state_->engine.tick();
    return divergence();
}

void Replayer::stop() {
    state_->let_go();
}

bool Replayer::can_check() const {
    return state_->can_check();
}

std::optional<Divergence> Replayer::divergence() const {
    return state_->divergence;
}

}  // namespace strata
