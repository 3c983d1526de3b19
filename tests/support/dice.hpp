// Seeded choices for tests, the same with every standard library.
#pragma once

#include <strata/math.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>

namespace strata::test {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }
    bool one_in(std::size_t count) { return below(count) == 0; }
    double real(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }
    Vec2 vector(double reach) { return {real(-reach, reach), real(-reach, reach)}; }
    template <class T> T among(std::initializer_list<T> values) {
        return values.begin()[below(values.size())];
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace strata::test
