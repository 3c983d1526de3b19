// The exact counts and places at which the cells change their way of working, which random scenes miss.
#include "cells/grid_cast.hpp"
#include "cells/packed_grid.hpp"
#include "support/checks.hpp"

#include <cmath>

namespace strata::test {

using namespace detail;

TEST_CASE("a cast that ends a hair before a cell's edge meets a box that starts there") {
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}}) {
        for (int halvings = 0; halvings < 36; ++halvings) {
            CAPTURE(halvings);
            const double hair = std::ldexp(1, -halvings);
            const Vec2 start{8, 8};
            const Vec2 edge = start + way * 152.0;
            Grid grid(Vec2{16, 16});
            grid.insert(0, {edge - 2 * hair, edge + 4.0});
            bool offered = false;
            cast_through(grid, {start, start}, way * (152 - hair), 1.0, [&](Proxy) { offered = true; });
            CHECK(offered);
        }
    }
}

TEST_CASE("a stack of any height across four cells has all its pairs") {
    PackedGrid grid;
    for (const std::size_t height : {1, 2, 8, 9, 10, 17, 18, 256, 257, 258}) {
        const std::vector<Rect> boxes(height, {{-4, -4}, {4, 4}});
        grid.build(boxes);
        std::vector<ProxyPair> pairs;
        grid.find_pairs(pairs);
        REQUIRE(pairs.size() == height * (height - 1) / 2);
    }
}

}  // namespace strata::test
