#pragma once

#include <strata/portable_math.hpp>

#include <algorithm>

namespace strata::detail {

// A volume that goes to its target in a straight line.
class Ramp {
public:
    explicit Ramp(double value = 1) : value_(value), target_(value) {}

    double value() const { return value_; }
    double target() const { return target_; }
    double seconds_left() const { return seconds_left_; }

    void go_to(double target, double seconds) {
        target_ = target;
        seconds_left_ = seconds;
        if (seconds == 0) value_ = target;
    }

    void advance(double seconds) {
        value_ = seconds < seconds_left_ ? portable::lerp(value_, target_, seconds / seconds_left_) : target_;
        seconds_left_ = std::max(seconds_left_ - seconds, 0.0);
    }

private:
    double value_;
    double target_;
    double seconds_left_ = 0;
};

}  // namespace strata::detail
