#pragma once

namespace strata::detail {

// The sum of a layout's steps, in seconds.
struct LayoutClock {
    // Kahan's sum, so that a timer is as punctual after a week as after a second.
    void advance(double dt) {
        const double owed = dt + remainder;
        before_tick = time;
        if (dt == 0) return;
        time += owed;
        remainder = owed - (time - before_tick);
    }

    double time = 0;
    double remainder = 0;  // what rounding has kept out of `time`
    double before_tick = 0;
};

}  // namespace strata::detail
