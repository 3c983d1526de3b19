#pragma once

#include <strata/fwd.hpp>

#include <atomic>

namespace strata::detail {

// True while App holds the whole game still. What runs by itself, as sound does, waits too. Any thread may
// read the flag, which lasts as long as the engine.
std::atomic<bool>& suspension_of(Engine& engine);

}  // namespace strata::detail
