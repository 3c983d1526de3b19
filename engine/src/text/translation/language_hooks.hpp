// What replays and widgets need of an engine's language.
#pragma once

#include <strata/fwd.hpp>

#include <optional>
#include <string>

namespace strata::detail {

// Called when `language_revision` has risen.
void hook_language(Engine& engine, void (*fn)(Engine&));

// Goes back to what `chosen_language` once gave.
void restore_chosen_language(Engine& engine, std::optional<std::string> chosen);

}  // namespace strata::detail
