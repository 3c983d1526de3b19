#include "support/checks.hpp"
#include "support/dice.hpp"

#include <strata/portable_math.hpp>

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

namespace strata::test {
namespace {

using Limits = std::numeric_limits<double>;
using Wide = long double;

// A positive number whose power of two is anywhere in a range.
double any_size(Dice& dice, int least, int most) {
    const double digits = dice.real(1, 2);
    return std::ldexp(digits, least + static_cast<int>(dice.below(static_cast<std::size_t>(most - least))));
}

double any_number(Dice& dice, int least, int most) {
    const double size = any_size(dice, least, most);
    return dice.one_in(2) ? size : -size;
}

// Near or far from 1, where a logarithm's error matters most, or of any size.
double any_base(Dice& dice) {
    return dice.one_in(2) ? 1 + any_number(dice, -40, -1) : any_size(dice, -1074, 1024);
}

Vec2 any_angle(Dice& dice) {
    if (dice.one_in(3)) return {std::round(dice.real(-4e5, 4e5)) * (std::numbers::pi / 2), 0};
    return {dice.one_in(4) ? any_number(dice, -1074, 1024) : any_number(dice, -8, 22), 0};
}

Vec2 any_exponent(Dice& dice) {
    return {dice.one_in(2) ? any_number(dice, -60, 4) : dice.real(-1100, 1100), 0};
}

Vec2 any_vector(Dice& dice) {
    const int size = dice.among({-1074, -540, -460, 0, 0, 0, 440, 1000});
    return {any_number(dice, size, size + 24), any_number(dice, size, size + 24)};
}

Vec2 any_power(Dice& dice) {
    const double base = any_base(dice);
    if (dice.one_in(4)) return {-base, std::round(dice.real(-90, 90))};
    // An exponent that spreads the results over the whole range of a double.
    return {base, dice.real(-750, 750) * base / (base - 1) / (1 + std::abs(std::ilogb(base)))};
}

struct MathsFunction {
    const char* name;
    double (*portable)(double, double);
    Wide (*standard)(Wide, Wide);
    Vec2 (*arguments)(Dice&);
    std::uint64_t checksum;  // of its results' bits. A change of one changes every game's state hash
};

const MathsFunction maths_functions[]{
    {"sin", [](double x, double) { return portable::sin(x); }, [](Wide x, Wide) { return std::sin(x); },
     any_angle, 0xCEBD'9B96'83D5'90AF},
    {"cos", [](double x, double) { return portable::cos(x); }, [](Wide x, Wide) { return std::cos(x); },
     any_angle, 0xFC3C'4468'5FA6'F246},
    {"atan2", portable::atan2, [](Wide y, Wide x) { return std::atan2(y, x); }, any_vector,
     0xD06B'8421'869C'F6CF},
    {"exp", [](double x, double) { return portable::exp(x); }, [](Wide x, Wide) { return std::exp(x); },
     any_exponent, 0x340A'3574'6E54'A02A},
    {"exp2", [](double x, double) { return portable::exp2(x); }, [](Wide x, Wide) { return std::exp2(x); },
     any_exponent, 0x18AE'7C33'6DEE'C90F},
    {"expm1", [](double x, double) { return portable::expm1(x); }, [](Wide x, Wide) { return std::expm1(x); },
     any_exponent, 0x08DA'9737'BA1B'3809},
    {"log", [](double x, double) { return portable::log(x); }, [](Wide x, Wide) { return std::log(x); },
     [](Dice& dice) { return Vec2{any_base(dice), 0}; }, 0x5086'AF2B'4C37'73BE},
    {"pow", portable::pow, [](Wide x, Wide y) { return std::pow(x, y); }, any_power, 0xDDFD'5189'00F4'6EAB},
    {"length", [](double x, double y) { return portable::length({x, y}); },
     [](Wide x, Wide y) { return std::hypot(x, y); }, any_vector, 0x449A'8CF9'DDB4'0CF5},
};

// A subnormal result has too few bits for a relative error, and may also be one step out.
bool agrees_with_standard(const MathsFunction& function, Vec2 arguments) {
    const double actual = function.portable(arguments.x, arguments.y);
    const auto expected = static_cast<double>(function.standard(arguments.x, arguments.y));
    if (std::isnan(expected)) return std::isnan(actual);
    if (std::signbit(actual) != std::signbit(expected)) return false;
    if (std::isinf(expected) || expected == 0) return actual == expected;
    return std::abs(actual - expected) <= 1e-12 * std::abs(expected) + Limits::denorm_min();
}

TEST_CASE("the portable functions are accurate to 1e-12, and give the same bits everywhere") {
    for (const MathsFunction& function : maths_functions) {
        INFO(std::string(function.name));
        Dice dice(1);
        std::uint64_t checksum = 0;
        for (int round = 0; round < 40'000; ++round) {
            const Vec2 at = function.arguments(dice);
            if (!agrees_with_standard(function, at)) FAIL("in round ", round, ", at ", at.x, " and ", at.y);
            checksum =
                (std::rotl(checksum, 23) ^ std::bit_cast<std::uint64_t>(function.portable(at.x, at.y))) *
                0x9E37'79B9'7F4A'7C15;
        }
        CHECK(checksum == function.checksum);
    }
}

TEST_CASE("the portable functions treat special numbers as the standard ones do") {
    std::vector<double> numbers;
    // The last lies nearer to a quarter turn than any other double.
    for (const double size : {0.0,
                              Limits::denorm_min(),
                              Limits::min(),
                              1e-200,
                              0.5,
                              1.0,
                              2.0,
                              2.5,
                              3.0,
                              64.0,
                              65.0,
                              709.78,
                              709.79,
                              745.0,
                              746.0,
                              1023.0,
                              1024.0,
                              1074.0,
                              0x1p19,
                              0x1p32 + 1,
                              0x1p53 - 1,
                              0x1p53,
                              1e200,
                              Limits::max(),
                              Limits::infinity(),
                              Limits::quiet_NaN(),
                              6381956970095103.0 * 0x1p797}) {
        numbers.insert(numbers.end(), {size, -size});
    }
    for (const MathsFunction& function : maths_functions) {
        for (const double x : numbers) {
            for (const double y : numbers) {
                if (!agrees_with_standard(function, {x, y}))
                    FAIL_CHECK(std::string(function.name), " at ", x, " and ", y);
            }
        }
    }
}

TEST_CASE("the portable functions are exact where a game would count on it") {
    for (int power = -1074; power < 1024; ++power) CHECK(portable::exp2(power) == std::ldexp(1.0, power));
    CHECK(portable::pow(10, 15) == 1e15);
    CHECK(portable::pow(-3, 3) == -27);
    CHECK(portable::pow(-2, 101) == -0x1p101);
    CHECK(portable::pow(49, 0.5) == 7);
    CHECK(portable::pow(0.3, 1) == 0.3);
    CHECK(portable::pow(1, 0.3) == 1);
    CHECK(portable::exp(0) == 1);
    CHECK(portable::cos(0) == 1);
    CHECK(portable::sin(std::numbers::pi / 2) == 1);
    CHECK(portable::atan2(7, 7) == std::numbers::pi / 4);
    CHECK(portable::length({0, -0.1}) == 0.1);
    CHECK(portable::distance({1, 1}, {4, -3}) == 5);
}

TEST_CASE("heading is accurate to 1e-12 at any angle") {
    Dice dice(2);
    for (int round = 0; round < 20'000; ++round) {
        const double degrees = any_number(dice, -4, dice.one_in(4) ? 1024 : 32);
        const Wide radians = std::fmod(degrees, 360) * std::numbers::pi_v<Wide> / 180;
        const Vec2 expected(std::cos(radians), std::sin(radians));
        if (portable::distance(heading(degrees), expected) > 1e-12) FAIL("at ", degrees);
    }
}

TEST_CASE("lerp is exact at its ends, stays between them, and does not overflow") {
    Dice dice(3);
    for (int round = 0; round < 5000; ++round) {
        const Vec2 ends = any_vector(dice);
        const double share = dice.one_in(2) ? dice.real(0, 1) : 1 - 0x1p-53;
        const double between = portable::lerp(ends.x, ends.y, share);
        REQUIRE(between >= std::min(ends.x, ends.y));
        REQUIRE(between <= std::max(ends.x, ends.y));
        REQUIRE(portable::lerp(ends.x, ends.y, 0) == ends.x);
        REQUIRE(portable::lerp(ends.x, ends.y, 1) == ends.y);
        REQUIRE(portable::lerp(ends.x, ends.x, share) == ends.x);
    }
    CHECK(portable::lerp(-Limits::max(), Limits::max(), 0.5) == 0);
    CHECK(portable::lerp(Vec2{2, 8}, Vec2{4, 0}, 1.5) == Vec2{5, -4});
}

}  // namespace
}  // namespace strata::test
