#pragma once

#include <strata/fwd.hpp>

namespace strata::detail {

// Prefers the languages that the player has told the system to use, unless the game has named others.
void offer_system_languages(Engine& engine);

}  // namespace strata::detail
