// What a recorder and a replayer both read from an engine.
#pragma once

#include <strata/fwd.hpp>
#include <strata/recording.hpp>

namespace strata::detail {

// As RecordingData::Hash describes it.
std::uint64_t current_hash(Engine& engine);

// A hash costs what has changed since the last. After a level is made that is all of it, so this has it
// hashed while the game is slow anyway, and not up to a second later in the middle of play.
class HashWarmer {
public:
    void end_tick(Engine& engine);

private:
    std::uint64_t instances_ = 0;
    bool was_busy_ = false;
};

std::vector<RecordingData::Binding> current_bindings(Engine& engine);
// Whether `current_bindings` would give these. It allocates nothing.
bool has_bindings(Engine& engine, std::span<const RecordingData::Binding> bindings);
// Throws `not_found`, and changes nothing, if one of them is not defined.
void apply_bindings(Engine& engine, std::span<const RecordingData::Binding> bindings);

}  // namespace strata::detail
