/// @file
/// Shaking a gamepad. It changes nothing in the game, and is no part of a save.
#pragma once

#include <strata/controls.hpp>
#include <strata/fwd.hpp>

namespace strata {

/// Options for `rumble`.
struct Rumble {
    int pad = any_pad;      ///< A gamepad's number. `any_pad`: all of them.
    double low = 0.5;       ///< The heavy, slow motor, from 0 to 1.
    double high = 0.5;      ///< The light, fast motor, from 0 to 1.
    double duration = 0.2;  ///< Real seconds, from 0 to 60.
};

/// Shakes a gamepad from the next frame on. Where rumbles overlap, each motor follows the strongest. It does
/// nothing for a pad that is absent or has no motors, in a replay, and unless a window has the focus.
void rumble(Engine& engine, const Rumble& options = {});
/// Ends the rumbles of one gamepad, or of all, at once.
void stop_rumble(Engine& engine, int pad = any_pad);

/// A factor from 0 to 1 on every rumble, for the player to choose. It starts at 1.
double rumble_strength(Engine& engine);
void set_rumble_strength(Engine& engine, double strength);

}  // namespace strata
