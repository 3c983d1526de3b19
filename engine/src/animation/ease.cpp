#include "base/check.hpp"
#include "geometry/rotation.hpp"

#include <strata/ease.hpp>
#include <strata/portable_math.hpp>

#include <cmath>

namespace strata {
namespace {

// The height of a ball that is dropped from 1. Each bounce is a parabola, 0.3 times as high as the last.
double bouncing_height(double time) {
    const auto arc = [time](double start, double end, double height) {
        return 4 * height * (time - start) * (end - time) / ((end - start) * (end - start));
    };
    if (time < 4.0 / 11) return arc(-4.0 / 11, 4.0 / 11, 1);
    if (time < 8.0 / 11) return arc(4.0 / 11, 8.0 / 11, 0.3);
    return time < 0.9 ? arc(8.0 / 11, 0.9, 0.09) : arc(0.9, 1, 0.027);
}

// The `in` curve of an easing's family.
double eased_in(Ease ease, double time) {
    const double square = time * time;
    if (ease <= Ease::quad_in_out) return square;
    if (ease <= Ease::cubic_in_out) return square * time;
    if (ease <= Ease::quart_in_out) return square * square;
    if (ease <= Ease::quint_in_out) return square * square * time;
    if (ease <= Ease::sine_in_out) return 1 - Vec2(detail::axis_at(90 * time)).x;
    if (ease <= Ease::circ_in_out) return 1 - std::sqrt(1 - square);
    if (ease <= Ease::expo_in_out) return portable::exp2(10 * (time - 1));
    if (ease <= Ease::elastic_in_out)
        return portable::exp2(10 * (time - 1)) * Vec2(detail::axis_at(3.25 * 360 * time)).y;
    if (ease <= Ease::back_in_out) {
        // Either pull overshoots by a tenth of the whole way.
        const double pull = ease == Ease::back_in_out ? 1.70158 * 1.525 : 1.70158;
        return square * (time - pull * (1 - time));
    }
    return bouncing_height(1 - time);
}

}  // namespace

double eased(Ease ease, double time) {
    detail::known(ease, Ease::bounce_in_out, "the easing");
    if (detail::finite(time, "the share of the time") <= 0) return 0;
    if (time >= 1) return 1;
    if (ease == Ease::linear) return time;
    // After `linear`, each family is `in`, `out` and `in_out`.
    switch (static_cast<int>(ease) % 3) {
    case 1: return eased_in(ease, time);
    case 2: return 1 - eased_in(ease, 1 - time);
    default: return time < 0.5 ? eased_in(ease, 2 * time) / 2 : 1 - eased_in(ease, 2 - 2 * time) / 2;
    }
}

}  // namespace strata
