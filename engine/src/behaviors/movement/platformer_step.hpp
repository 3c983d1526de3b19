// One tick of one Platformer.
#pragma once

#include <strata/event.hpp>
#include <strata/platformer.hpp>

namespace strata::detail {

// What the player and the game's code ask of a platformer in one tick.
struct PlatformerIntent {
    double walk = 0;
    bool jump = false;
    bool end_jump = false;
    bool drop = false;

    bool operator==(const PlatformerIntent&) const = default;
};

// It posts "jump", "land" and "fall" to `events`.
void step_platformer(Instance body, Platformer& platformer, const PlatformerIntent& wish, Event<>& events,
                     double dt);

}  // namespace strata::detail
