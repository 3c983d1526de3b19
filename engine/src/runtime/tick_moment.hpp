// The moments round a tick's phases at which hooks run.
#pragma once

#include <cstdint>

namespace strata::detail {

// None of a game's code runs between the first two, nor after the last. A tick that throws has no `done`.
// `deferred` is when Engine::defer's callbacks run, and `ended` is when those of Engine::on_tick_end do.
enum class TickMoment : std::uint8_t { before_input, after_input, deferred, ended, done };

}  // namespace strata::detail
