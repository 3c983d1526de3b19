// The portable maths functions against the C library's.
#include "race.hpp"

#include <strata/portable_math.hpp>
#include <strata/random.hpp>

#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

using namespace strata;

// Calls a function with 10,000 random pairs of numbers from a range.
template <class Function, class Standard> class Calls {
public:
    explicit Calls(Rect range) {
        Random random(1);
        for (Vec2& each : arguments_) each = random.point_in(range);
    }

    std::uint64_t step() {
        for (std::size_t at = 0; at < count; ++at) results_[at] = Function{}(arguments_[at]);
        return 0;
    }

    // The two round differently, so they have no digest in common.
    void verify() const {
        for (std::size_t at = 0; at < count; ++at) {
            const double expected = Standard{}(arguments_[at]);
            if (!(std::abs(results_[at] - expected) <= 1e-12 * std::abs(expected)))
                throw std::runtime_error("a result differs from the C library's");
        }
    }

private:
    static constexpr std::size_t count = 10'000;
    std::vector<Vec2> arguments_ = std::vector<Vec2>(count);
    std::vector<double> results_ = std::vector<double>(count);
};

template <class Own, class Standard> bool race_calls(const std::string& name, Rect range, Own, Standard) {
    const auto contenders = [range] {
        return std::vector{contender<Calls<Own, Standard>>("Strata", range),
                           contender<Calls<Standard, Standard>>("C library", range)};
    };
    return add_race(
        {"10,000 calls of " + name, contenders, 40, 10, {{"Strata", 1, Goal::times_as_fast, {"C library"}}}});
}

const Rect around_zero{{-10, -10}, {10, 10}};
const Rect positive{{0.01, -4}, {100, 4}};

const bool added[]{
    race_calls(
        "sin", around_zero, [](Vec2 v) { return portable::sin(v.x); }, [](Vec2 v) { return std::sin(v.x); }),
    race_calls(
        "cos", around_zero, [](Vec2 v) { return portable::cos(v.x); }, [](Vec2 v) { return std::cos(v.x); }),
    race_calls(
        "atan2", around_zero, [](Vec2 v) { return portable::atan2(v.y, v.x); },
        [](Vec2 v) { return std::atan2(v.y, v.x); }),
    race_calls(
        "exp", around_zero, [](Vec2 v) { return portable::exp(v.x); }, [](Vec2 v) { return std::exp(v.x); }),
    race_calls(
        "exp2", around_zero, [](Vec2 v) { return portable::exp2(v.x); },
        [](Vec2 v) { return std::exp2(v.x); }),
    race_calls(
        "expm1", {{-1, 0}, {1, 1}}, [](Vec2 v) { return portable::expm1(v.x); },
        [](Vec2 v) { return std::expm1(v.x); }),
    race_calls(
        "log", positive, [](Vec2 v) { return portable::log(v.x); }, [](Vec2 v) { return std::log(v.x); }),
    race_calls(
        "pow", positive, [](Vec2 v) { return portable::pow(v.x, v.y); },
        [](Vec2 v) { return std::pow(v.x, v.y); }),
    race_calls(
        "length", around_zero, [](Vec2 v) { return portable::length(v); },
        [](Vec2 v) { return std::hypot(v.x, v.y); }),
    race_calls(
        "lerp", around_zero, [](Vec2 v) { return portable::lerp(v.x, v.y, 0.25); },
        [](Vec2 v) { return std::lerp(v.x, v.y, 0.25); }),
};

}  // namespace
}  // namespace bench
