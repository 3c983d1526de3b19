#include "replay/game_state.hpp"
#include "replay/input_track.hpp"

#include <strata/detail/input_tap.hpp>
#include <strata/engine.hpp>
#include <strata/input.hpp>
#include <strata/replay.hpp>
#include <strata/snapshot.hpp>
#include <strata/subscription.hpp>

namespace strata {

using namespace detail;

struct Recorder::State {
    State(Engine& game, RecordOptions options)
        : engine(game), interval(options.hash_interval),
          so_far{
              .config = game.config(), .notes = std::move(options.notes), .hash_version = state_hash_version},
          tap(tap_ticks(game, [this](TickMoment moment) {
              if (moment == TickMoment::after_input) begin_tick();
              if (moment == TickMoment::done && in_tick) end_tick();
          })) {}

    void begin_tick() {
        if (so_far.ticks == 0) so_far.hashes.push_back({0, current_hash(engine)});
        ++so_far.ticks;
        in_tick = true;
        if (so_far.bindings.empty() || !has_bindings(engine, so_far.bindings.back().all))
            so_far.bindings.push_back({so_far.ticks, current_bindings(engine)});
        track.add(engine.input().snapshot());
    }

    void end_tick() {
        if (interval != 0 && so_far.ticks % interval == 0)
            so_far.hashes.push_back({so_far.ticks, current_hash(engine)});
        in_tick = false;
    }

    Engine& engine;
    std::uint64_t interval;
    Recording so_far;  // without its input
    InputTrackWriter track;
    bool in_tick = false;
    Subscription tap;
};

Recorder::Recorder(Engine& engine, RecordOptions options)
    : state_(std::make_unique<State>(engine, std::move(options))) {}

Recorder::~Recorder() {
    state_->tap.cancel();
}

std::uint64_t Recorder::ticks() const {
    return state_->so_far.ticks;
}

Recording Recorder::recording() const {
    Recording whole = state_->so_far;
    whole.input = state_->track.bytes();
    if (whole.ticks > 0 && !state_->in_tick && whole.hashes.back().tick != whole.ticks)
        whole.hashes.push_back({whole.ticks, current_hash(state_->engine)});
    return whole;
}

}  // namespace strata
