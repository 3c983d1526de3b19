// The moments round a tick's phases at which hooks run.
#pragma once

#include <cstdint>

namespace strata::detail {

// None of a game's code runs between the first two, nor after `done`. A tick that throws has `failed` for
// that. `deferred` is when Engine::defer's callbacks run, and `ended` is when those of Engine::on_tick_end
// do. `resizing`, which is for the engine's own, and `resized` come only when the screen has changed.
enum class TickMoment : std::uint8_t {
    before_input,
    after_input,
    resizing,
    resized,
    deferred,
    ended,
    done,
    failed
};

// When work that needs no tick to be under way, as a save does, gets its turn.
enum class SafePoint : std::uint8_t {
    tick_end,       // after all of a tick's callbacks, or after one of them threw
    layout_change,  // before another layout becomes current, or an unsaved one is freed
    removal,        // before a saved layout is freed, after which it is too late to save it
    shutdown,       // the engine is being destroyed, and the game's own objects may be gone
};

}  // namespace strata::detail
