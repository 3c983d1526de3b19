#include "api/tick_hooks.hpp"
#include "replay/file_track.hpp"
#include "replay/game_files.hpp"
#include "replay/game_state.hpp"
#include "replay/input_track.hpp"
#include "replay/recorded_options.hpp"

#include <strata/engine.hpp>
#include <strata/replay.hpp>
#include <strata/snapshot.hpp>
#include <strata/subscription.hpp>
#include <strata/translation.hpp>

namespace strata {

using namespace detail;

struct Recorder::State {
    State(Engine& game, RecordOptions options)
        : engine(game), interval(options.hash_interval), so_far{.config = game.config(),
                                                                .notes = std::move(options.notes),
                                                                .tape = {.hash_version = state_hash_version}},
          hook(hook_ticks(game, [this](TickMoment moment) {
              if (moment == TickMoment::after_input) begin_tick();
              if (moment == TickMoment::done && in_tick) end_tick();
          })) {
        attach(engine, files);
    }

    void begin_tick() {
        if (so_far.tick_count == 0) {
            so_far.tape.hashes.push_back({0, current_hash(engine)});
            so_far.tape.seeded_layouts = seeded_layout_count(engine);
            so_far.tape.options = engine.state<RecordedOptions>().list();
            if (engine.screen_size() != Vec2(engine.config().viewport))
                so_far.tape.screen = engine.screen_size();
        }
        ++so_far.tick_count;
        in_tick = true;
        files->clock.begin_tick();
        if (so_far.tape.bindings.empty() || !has_bindings(engine, so_far.tape.bindings.back().all))
            so_far.tape.bindings.push_back({so_far.tick_count, current_bindings(engine)});
        if (const std::uint64_t now = language_revision(engine); std::exchange(language_seen, now) != now)
            so_far.tape.languages.push_back({so_far.tick_count, language(engine)});
        track.add(fed_input(engine));
    }

    void end_tick() {
        if (interval != 0 && so_far.tick_count % interval == 0)
            so_far.tape.hashes.push_back({so_far.tick_count, current_hash(engine)});
        if (interval != 0) warmer.end_tick(engine);
        in_tick = false;
        files->clock.end_tick();
    }

    Engine& engine;
    std::uint64_t interval;
    Recording so_far;  // without its input and files
    InputTrackWriter track;
    std::shared_ptr<FileTrackWriter> files = std::make_shared<FileTrackWriter>();
    std::uint64_t language_seen = 1;  // the revision of a game without translations
    bool in_tick = false;
    HashWarmer warmer;
    Subscription hook;
};

Recorder::Recorder(Engine& engine, RecordOptions options) {
    const ApiCall call;
    state_ = std::make_unique<State>(engine, std::move(options));
}

Recorder::~Recorder() {
    state_->hook.cancel();
}

std::uint64_t Recorder::tick_count() const {
    return state_->so_far.tick_count;
}

Recording Recorder::recording() const {
    const ApiCall call;
    Recording whole = state_->so_far;
    whole.tape.input = state_->track.bytes();
    whole.tape.files = state_->files->events();
    if (whole.tick_count > 0 && !state_->in_tick && whole.tape.hashes.back().tick != whole.tick_count)
        whole.tape.hashes.push_back({whole.tick_count, current_hash(state_->engine)});
    return whole;
}

}  // namespace strata
