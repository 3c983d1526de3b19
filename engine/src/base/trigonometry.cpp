#include "base/trigonometry.hpp"

#include "base/nearest_step.hpp"

#include <strata/portable_math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace strata::detail {
namespace {

constexpr double step_radians = 2 * std::numbers::pi / turn_steps;

// The Taylor series of cos(x) if `first_power` is 0, and of sin(x) / x if it is 1.
constexpr double wave_series(double x, int first_power) {
    double sum = 1;
    for (int power = 24 + first_power; power > 1; power -= 2) sum = 1 - sum * (x * x) / (power * (power - 1));
    return sum;
}

constexpr StepSines make_step_sines() {
    StepSines sines{};
    for (std::uint32_t step = 1; step <= quarter_steps; ++step) {
        const double angle = step * step_radians;
        const double sine = step <= quarter_steps / 2 ? angle * wave_series(angle, 1)
                                                      : wave_series((quarter_steps - step) * step_radians, 0);
        sines[step] = sines[turn_steps / 2 - step] = sines[turn_steps + step] = sine;
        sines[turn_steps / 2 + step] = sines[turn_steps - step] = -sine;
    }
    return sines;
}

struct SteppedAngle {
    std::uint32_t step;  // whole turns are ignored
    double rest;         // in radians, half a step at most
};

inline double sine_of(SteppedAngle angle) {
    const std::uint32_t step = angle.step % turn_steps;
    return sine_of_sum(step_sines[step], step_sines[step + quarter_steps], small_sine(angle.rest),
                       small_cosine_less_1(angle.rest));
}

inline double cosine_of(SteppedAngle angle) {
    return sine_of({angle.step + quarter_steps, angle.rest});
}

// 32 bits of the binary fraction 1 / (2 pi), after the first `skipped`, which may be as low as -64.
std::uint64_t turns_per_radian(int skipped) {
    static constexpr std::array<std::uint32_t, 39> words{
        0,          0,          0x28BE60DB, 0x9391054A, 0x7F09D5F4, 0x7D4D3770, 0x36D8A566, 0x4F10E410,
        0x7F9458EA, 0xF7AEF158, 0x6DC91B8E, 0x909374B8, 0x01924BBA, 0x82746487, 0x3F877AC7, 0x2C4A69CF,
        0xBA208D7D, 0x4BAED121, 0x3A671C09, 0xAD17DF90, 0x4E64758E, 0x60D4CE7D, 0x272117E2, 0xEF7E4A0E,
        0xC7FE25FF, 0xF7816603, 0xFBCBC462, 0xD6829B47, 0xDB4D9FB3, 0xC9F2C26D, 0xD3D18FD9, 0xA797FA8B,
        0x5D49EEB1, 0xFAF97C5E, 0xCF41CE7D, 0xE294A4BA, 0x9AFED7EC, 0x47E35742, 0x1580CC11};
    const auto at = static_cast<std::size_t>(skipped) + 64;
    return (std::uint64_t{words[at / 32]} << 32 | words[at / 32 + 1]) << at % 32 >> 32;
}

// For any angle of a radian or more. It is a whole number times a power of two, so only a window of the bits
// of 1 / (2 pi) matters: those before it give whole turns, and those after it too little to see.
SteppedAngle stepped_exactly(double radians) {
    if (!std::isfinite(radians)) return {0, std::numeric_limits<double>::quiet_NaN()};
    constexpr std::uint64_t low_half = 0xFFFF'FFFF, leading_bit = std::uint64_t{1} << 52;
    const auto bits = std::bit_cast<std::uint64_t>(std::abs(radians));
    const std::uint64_t whole = bits % leading_bit + leading_bit;
    const int exponent = static_cast<int>(bits >> 52) - 1075;

    // The fraction of a turn by long multiplication, in digits of 32 bits from the least up.
    std::array<std::uint64_t, 6> digits{};
    std::uint64_t carry = 0;
    for (int at = 5; at >= 0; --at) {
        const std::uint64_t factor = turns_per_radian(exponent + 32 * at);
        const std::uint64_t sum = factor * (whole & low_half) + (carry & low_half);
        digits[static_cast<std::size_t>(at)] = sum & low_half;
        carry = (carry >> 32) + (sum >> 32) + factor * (whole >> 32);
    }

    constexpr std::int64_t one_step = (std::int64_t{1} << 32) / turn_steps;
    const auto first = static_cast<std::int64_t>(digits[0]);
    const std::int64_t step = (first + one_step / 2) / one_step;
    auto turns = static_cast<double>(first - step * one_step);
    for (std::size_t at = 1; at < 5; ++at) turns = turns * 0x1p32 + static_cast<double>(digits[at]);
    const double rest = turns * (2 * std::numbers::pi * 0x1p-160);
    return {static_cast<std::uint32_t>(radians < 0 ? -step : step), radians < 0 ? -rest : rest};
}

inline SteppedAngle stepped(double radians) {
    // A step in two parts. The first has 27 bits, so that its product with a count below 2^26 is exact.
    constexpr double coarse = 0x1.921fb54000000p-7, fine = 0x1.10b4611a62633p-37;
    const double size = std::abs(radians);
    if (size < 0x1p19) [[likely]] {
        const std::int32_t step = nearest_step(radians * (1 / step_radians));
        const SteppedAngle angle{static_cast<std::uint32_t>(step), radians - step * coarse - step * fine};
        // Beside a quarter turn the rest may be the whole result, and have lost too many of its bits.
        if (std::abs(angle.rest) >= size * 0x1p-36 || angle.step % quarter_steps != 0) [[likely]]
            return angle;
    }
    return stepped_exactly(radians);
}

constexpr int slope_steps = 64;

// The arctangents of the slopes from 0 to 1, by Euler's series.
constexpr auto step_arctangents = [] {
    std::array<double, slope_steps + 1> angles{};
    for (std::size_t step = 0; step < slope_steps; ++step) {
        const double slope = static_cast<double>(step) / slope_steps, square = slope * slope;
        double sum = 1;
        for (int term = 120; term > 0; term -= 2)
            sum = 1 + sum * (term * square) / ((term + 1) * (1 + square));
        angles[step] = sum * slope / (1 + square);
    }
    angles.back() = std::numbers::pi / 4;
    return angles;
}();

// For a slope from 0 to 1, by atan a = atan b + atan((a - b) / (1 + a b)).
inline double arctangent(double slope) {
    const std::int32_t step = nearest_step(slope * slope_steps);
    const double nearest = step * (1.0 / slope_steps);
    const double rest = (slope - nearest) / (1 + slope * nearest), square = rest * rest;
    return step_arctangents[static_cast<std::size_t>(step)] +
           (rest - rest * square * (1.0 / 3 - square * (1.0 / 5 - square * (1.0 / 7))));
}

}  // namespace

constinit const StepSines step_sines = make_step_sines();

}  // namespace strata::detail

namespace strata::portable {

double sin(double radians) {
    return radians == 0 ? radians : detail::sine_of(detail::stepped(radians));  // a zero keeps its sign
}

double cos(double radians) {
    return detail::cosine_of(detail::stepped(radians));
}

double atan2(double y, double x) {
    const double across = std::abs(x), up = std::abs(y);
    if (std::isunordered(x, y)) return std::numeric_limits<double>::quiet_NaN();
    double slope = std::min(across, up) / std::max(across, up);
    if (std::isnan(slope)) slope = up == 0 ? 0 : 1;  // two zeros, or two infinities

    // Tables, since a branch on the octant is often mispredicted.
    constexpr double pi = std::numbers::pi;
    static constexpr std::array<double, 4> starts{0, pi / 2, pi, pi / 2}, ways{1, -1, -1, 1};
    const std::size_t octant = std::size_t{up > across} + 2 * std::size_t{std::signbit(x)};
    return std::copysign(starts[octant] + ways[octant] * detail::arctangent(slope), y);
}

}  // namespace strata::portable
