/// @file
/// Recording a game's input, and playing it again to the same result.
#pragma once

#include <strata/fwd.hpp>
#include <strata/recording.hpp>

#include <memory>
#include <optional>

namespace strata {

/// Options for Recorder.
struct RecordOptions {
    /// Ticks from one state hash to the next. With 1 a replay names the exact tick at which it diverges. With
    /// 0 only the start and the end are hashed.
    std::uint64_t hash_interval = 60;
    Recording::Notes notes{};  ///< Copied into the recording.
};

/// Records every tick that begins while it lives, and all that the game finds through Engine::files from
/// the moment that it is made. Destroy it before the engine.
class Recorder {
public:
    /// Starts with the next tick, which counts as 1.
    explicit Recorder(Engine& engine, RecordOptions options = {});
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// How many ticks it has recorded.
    std::uint64_t tick_count() const;
    /// All of it so far; recording goes on. It ends with a hash of the game as it stands now, unless the last
    /// tick is still under way or has thrown.
    Recording recording() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Where a replay left the recorded game: after `last_agreed`, and no later than `tick`.
struct Divergence {
    std::uint64_t tick = 0;                      ///< The first checked tick that differs.
    std::optional<std::uint64_t> last_agreed{};  ///< None if they differed from the start.
    std::uint64_t recorded = 0;                  ///< The hash that the recording has for `tick`.
    std::uint64_t replayed = 0;                  ///< The hash that the replay got.
};

/// As a sentence for a log: "the replay diverged at tick 120; it last agreed at tick 60".
std::string to_string(const Divergence& divergence);

/// Options for Replayer.
struct ReplayOptions {
    bool stop_at_divergence = true;  ///< Whether it finishes at the first hash that differs.
    bool pause_at_end = false;       ///< Pauses the engine on finishing, so that `advance` runs no further.
};

/// Gives each tick that begins the recorded input and bindings, in place of all that devices and the game
/// feed, and checks the hashes. When it finishes or is destroyed, the player's bindings return. Destroy it
/// before the engine.
///
/// From the moment that it is made until it finishes, Engine::files works in memory and gives what the
/// recorded game found, and the functions that take no engine write no files, in any thread.
///
/// If the recording has an action, axis or vector that the game has not defined by the same tick, that tick
/// throws `not_found` before it begins, and the replay finishes.
class Replayer {
public:
    /// Throws `invalid_argument` if the engine's seed, tick rate or viewport is not the recording's.
    Replayer(Engine& engine, Recording recording, const ReplayOptions& options = {});
    Replayer(const Replayer&) = delete;
    Replayer& operator=(const Replayer&) = delete;
    ~Replayer();

    /// What it plays.
    const Recording& recording() const;
    /// How many ticks it has played.
    std::uint64_t tick_count() const;
    /// Whether it has played its last tick or stopped early.
    bool finished() const;
    /// Ticks the engine until it has finished. Returns `divergence`.
    std::optional<Divergence> run();
    /// Finishes it where it is, with no pause. Harmless to repeat.
    void stop();

    /// False if another release's kind of hash is in the recording. It then plays unchecked, with a warning.
    bool can_check() const;
    /// None while every hash has agreed.
    std::optional<Divergence> divergence() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace strata
