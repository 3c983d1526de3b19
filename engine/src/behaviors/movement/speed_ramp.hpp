// How Platformer and TopDown change speed.
#pragma once

namespace strata::detail {

// Takes a speed towards a target at a rate, and returns the distance covered. It is exact, so a motion is the
// same at any tick rate.
double ramp_speed(double& speed, double target, double rate, double dt);

// The same with one rate for gaining speed and one for losing it.
double walk_speed(double& speed, double target, double acceleration, double deceleration, double dt);

}  // namespace strata::detail
