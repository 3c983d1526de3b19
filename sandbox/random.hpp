#pragma once

#include <strata/math.hpp>

#include <cstdint>
#include <random>
#include <vector>

namespace sandbox {

// Seeded numbers that are the same with every standard library, which <random>'s distributions are not.
class Random {
public:
    explicit Random(std::uint64_t seed) : bits_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_() >> 11) * 0x1p-53;
    }
    strata::Vec2 within(const strata::Rect& area) {
        return {between(area.min.x, area.max.x), between(area.min.y, area.max.y)};
    }
    template <class T> const T& one_of(const std::vector<T>& items) { return items[bits_() % items.size()]; }

private:
    std::mt19937_64 bits_;
};

}  // namespace sandbox
