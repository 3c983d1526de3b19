#include "behaviors/movement/speed_ramp.hpp"

#include <algorithm>
#include <cmath>

namespace strata::detail {

double ramp_speed(double& speed, double target, double rate, double dt) {
    const double from = speed;
    const double change = target - from;
    if (std::abs(change) > rate * dt) {
        speed += std::copysign(rate * dt, change);
        return (from + speed) / 2 * dt;
    }
    speed = target;
    return change == 0 ? target * dt : target * dt - change / 2 * (std::abs(change) / rate);
}

double walk_speed(double& speed, double target, double acceleration, double deceleration, double dt) {
    double distance = 0;
    if (speed * target < 0) {
        const double braking = std::max(acceleration, deceleration);
        if (std::abs(speed) >= braking * dt) return ramp_speed(speed, 0, braking, dt);
        const double until_rest = std::abs(speed) / braking;
        distance = speed / 2 * until_rest;
        speed = 0;
        dt -= until_rest;
    }
    return distance +
           ramp_speed(speed, target, std::abs(target) > std::abs(speed) ? acceleration : deceleration, dt);
}

}  // namespace strata::detail
