#include "base/nearest_step.hpp"

#include <strata/portable_math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace strata::detail {
namespace {

constexpr int octave_bits = 8;
constexpr std::uint32_t octave_steps = 1 << octave_bits;
constexpr int fraction_bits = 52;
constexpr int bits_below_step = fraction_bits - octave_bits;

// The bits of 2^(step / 256), less those of the step. Adding any step's bits then sets the exponent too.
constexpr auto step_powers = [] {
    std::array<std::uint64_t, octave_steps> powers{};
    for (std::uint32_t step = 0; step < octave_steps; ++step) {
        const double x = step * (std::numbers::ln2 / octave_steps);
        double sum = 1;
        for (int term = 20; term > 0; --term) sum = 1 + sum * x / term;
        powers[step] = std::bit_cast<std::uint64_t>(sum) - (std::uint64_t{step} << bits_below_step);
    }
    return powers;
}();

// 2^(step / 256) * e^rest, for half a step of rest at most and a result that is a normal number.
inline double grown_by(std::int32_t step, double rest) {
    const auto bits = static_cast<std::uint64_t>(step);
    const auto power = std::bit_cast<double>(step_powers[bits % octave_steps] + (bits << bits_below_step));
    const double square = rest * rest;
    return power + power * (rest + square * (0.5 + rest * (1.0 / 6) + square * (1.0 / 24)));
}

// The same where the result may overflow or underflow, which is left to one last multiplication.
double grown_far_by(std::int32_t step, double rest) {
    constexpr std::int32_t shift = 512 << octave_bits;
    return step > 0 ? grown_by(step - shift, rest) * 0x1p512 : grown_by(step + shift, rest) * 0x1p-512;
}

template <auto grow> inline double power_of_e(double x) {
    // The logarithm of a step, in two parts. The first has 32 bits, so that its product with a count is
    // exact.
    constexpr double coarse = 0x1.62e42fee00000p-9, fine = 0x1.a39ef35793c76p-41;
    const std::int32_t step = nearest_step(x * (octave_steps / std::numbers::ln2));
    return grow(step, x - step * coarse - step * fine);
}

template <auto grow> inline double power_of_2(double x) {
    const double steps = x * octave_steps;
    const std::int32_t step = nearest_step(steps);
    return grow(step, (steps - step) * (std::numbers::ln2 / octave_steps));
}

inline double exponential(double x) {
    if (std::abs(x) < 690) [[likely]]
        return power_of_e<grown_by>(x);
    return std::isnan(x) ? x : power_of_e<grown_far_by>(std::clamp(x, -800.0, 800.0));
}

inline double binary_exponential(double x) {
    if (std::abs(x) < 1000) [[likely]]
        return power_of_2<grown_by>(x);
    return std::isnan(x) ? x : power_of_2<grown_far_by>(std::clamp(x, -1200.0, 1200.0));
}

struct LogarithmStep {
    double inverse, logarithm;
};

// For the numbers from 0.75 up to 1.5 that have 8 bits of fraction, by those bits. Having 1 in the middle
// keeps the logarithms beside it accurate. The series is log x = 2 atanh((x - 1) / (x + 1)).
constexpr auto step_logarithms = [] {
    std::array<LogarithmStep, octave_steps> steps{};
    for (std::uint32_t step = 0; step < octave_steps; ++step) {
        const double x = (1 + static_cast<double>(step) / octave_steps) / (step < octave_steps / 2 ? 1 : 2);
        const double ratio = (x - 1) / (x + 1);
        double tail = 0;
        for (int power = 29; power > 1; power -= 2) tail = (tail + 1.0 / power) * (ratio * ratio);
        steps[step] = {1 / x, 2 * (ratio + ratio * tail)};
    }
    return steps;
}();

inline bool is_positive_and_normal(double x) {
    return (std::bit_cast<std::uint64_t>(x) >> fraction_bits) - 1 < 2046;
}

// Of a number, as a power of two and the natural logarithm of what remains.
struct Logarithm {
    double octaves, rest;

    double natural() const { return octaves * std::numbers::ln2 + rest; }
    double binary() const { return octaves + rest * std::numbers::log2e; }
};

// For a positive, normal number.
inline Logarithm logarithm(double x) {
    const auto bits = std::bit_cast<std::int64_t>(x);
    const std::int64_t step = (bits + (std::int64_t{1} << (bits_below_step - 1))) >> bits_below_step;
    const std::int64_t octaves =
        (step - (std::bit_cast<std::int64_t>(0.75) >> bits_below_step)) >> octave_bits;
    const auto in_table = [&](std::int64_t of) {
        return std::bit_cast<double>(of - (octaves << fraction_bits));
    };
    const LogarithmStep& nearest = step_logarithms[static_cast<std::size_t>(step) % octave_steps];

    const double rest = (in_table(bits) - in_table(step << bits_below_step)) * nearest.inverse;
    const double square = rest * rest;
    const double tail = (rest * (1.0 / 3) - 0.5) + square * ((rest * 0.2 - 0.25) - square * (1.0 / 6));
    return {static_cast<double>(octaves), nearest.logarithm + (rest + square * tail)};
}

// By squaring, which is exact wherever the result can be.
inline double whole_power(double base, std::uint32_t exponent) {
    double product = exponent % 2 == 1 ? base : 1;
    while ((exponent /= 2) != 0) {
        base *= base;
        if (exponent % 2 == 1) product *= base;
    }
    return product;
}

// For a positive, normal base and a finite exponent. Working in base 2 keeps the powers of two exact. The
// logarithm's rounding is multiplied by as much as 710, which still leaves the error below 1e-12.
inline double usual_power(double base, double exponent) {
    return exponent == 0.5 ? std::sqrt(base) : binary_exponential(exponent * logarithm(base).binary());
}

// For a base that is negative, zero, subnormal or not finite, or an exponent that is not finite.
double unusual_power(double base, double exponent) {
    if (base == 1 || (base == -1 && std::isinf(exponent))) return 1;
    if (base < 0 && std::isfinite(base) && std::floor(exponent) != exponent)
        return std::numeric_limits<double>::quiet_NaN();
    const double size = is_positive_and_normal(-base) && std::isfinite(exponent)
                            ? usual_power(-base, exponent)
                            : exponential(exponent * portable::log(std::abs(base)));
    const bool odd = std::isfinite(exponent) && std::abs(std::fmod(exponent, 2.0)) == 1;
    return odd ? std::copysign(size, base) : size;
}

}  // namespace
}  // namespace strata::detail

namespace strata::portable {

double exp(double x) {
    return detail::exponential(x);
}

double exp2(double x) {
    return detail::binary_exponential(x);
}

double expm1(double x) {
    if (!(std::abs(x) < 1.0 / 32)) return detail::exponential(x) - 1;
    const double square = x * x;
    const double low = 0.5 + x * (1.0 / 6), middle = 1.0 / 24 + x * (1.0 / 120);
    const double high = 1.0 / 720 + x * (1.0 / 5040) + square * (1.0 / 40320);
    return x * (1 + x * (low + square * (middle + square * high)));
}

double log(double x) {
    if (detail::is_positive_and_normal(x)) [[likely]]
        return detail::logarithm(x).natural();
    if (x == 0) return -std::numeric_limits<double>::infinity();
    if (x < 0) return std::numeric_limits<double>::quiet_NaN();
    return std::isfinite(x) ? detail::logarithm(x * 0x1p64).natural() - 64 * std::numbers::ln2 : x;
}

double pow(double base, double exponent) {
    if (const std::int32_t whole = detail::nearest_step(exponent);
        whole == exponent && whole >= -64 && whole <= 64) {
        const double product =
            detail::whole_power(base, static_cast<std::uint32_t>(whole < 0 ? -whole : whole));
        if (whole >= 0) return product;
        if (std::isnormal(product)) return 1 / product;
    }
    if (detail::is_positive_and_normal(base) && std::isfinite(exponent)) [[likely]]
        return detail::usual_power(base, exponent);
    return detail::unusual_power(base, exponent);
}

}  // namespace strata::portable
