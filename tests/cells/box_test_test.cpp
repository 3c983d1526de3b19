#include "boxes.hpp"
#include "cells/box_test.hpp"
#include "support/checks.hpp"

#include <array>
#include <limits>

namespace strata::test {

using namespace detail;

namespace {

// Few values, so that every way of touching comes up.
Rect coarse_box(Dice& random) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const auto edge = [&] { return random.among({-infinity, -1.0, -0.0, 0.0, 0.5, 2.0, infinity}); };
    return Rect::between({edge(), edge()}, {edge(), edge()});
}

}  // namespace

TEST_CASE("both forms of boxes_overlap agree with the model") {
    Dice random(1);
    for (int run = 0; run < 3000; ++run) {
        const Rect a = coarse_box(random);
        const Rect b = coarse_box(random);
        REQUIRE(portable::boxes_overlap(a, b) == model_overlap(a, b));
        REQUIRE(native::boxes_overlap(a, b) == model_overlap(a, b));
    }
}

TEST_CASE("both forms of meet_four find the boxes that overlap or touch, and never the padding") {
    constexpr std::size_t count = 8;
    Dice random(2);
    for (int run = 0; run < 2000; ++run) {
        std::array<Rect, count> boxes;
        std::array<std::array<float, count + 4>, 4> floats{};
        floats[0].fill(std::numeric_limits<float>::quiet_NaN());
        const BoxColumns columns{floats[0].data(), floats[1].data(), floats[2].data(), floats[3].data()};
        for (std::size_t at = 0; at < count; ++at) {
            boxes[at] = coarse_box(random);
            columns.min_x[at] = static_cast<float>(boxes[at].min.x);
            columns.min_y[at] = static_cast<float>(boxes[at].min.y);
            columns.max_x[at] = static_cast<float>(boxes[at].max.x);
            columns.max_y[at] = static_cast<float>(boxes[at].max.y);
        }
        const std::size_t one = random.below(count);
        const std::size_t first = random.below(count + 1);
        unsigned expected = 0;
        for (std::size_t other = first; other < first + 4 && other < count; ++other) {
            const Rect& a = boxes[one];
            const Rect& b = boxes[other];
            const bool apart =
                a.max.x < b.min.x || b.max.x < a.min.x || a.max.y < b.min.y || b.max.y < a.min.y;
            if (!apart) expected |= 1U << (other - first);
        }
        REQUIRE(portable::meet_four(columns, one, first) == expected);
        REQUIRE(native::meet_four(columns, one, first) == expected);
    }
}

}  // namespace strata::test
