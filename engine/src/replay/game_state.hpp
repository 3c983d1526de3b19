// What a recorder and a replayer both read from an engine.
#pragma once

#include <strata/fwd.hpp>
#include <strata/recording.hpp>

namespace strata::detail {

// As RecordingData::Hash describes it.
std::uint64_t current_hash(Engine& engine);

std::vector<RecordingData::Binding> current_bindings(Engine& engine);
// Whether `current_bindings` would give these. It allocates nothing.
bool has_bindings(Engine& engine, std::span<const RecordingData::Binding> bindings);
// Throws `not_found`, and changes nothing, if one of them is not defined.
void apply_bindings(Engine& engine, std::span<const RecordingData::Binding> bindings);

}  // namespace strata::detail
