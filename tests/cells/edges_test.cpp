// The exact counts and places at which the cells change their way of working, which random scenes miss.
#include "cells/grid_cast.hpp"
#include "cells/grid_pairs.hpp"
#include "cells/neighbour_list.hpp"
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

TEST_CASE("a stack of any height in one cell has all its pairs") {
    Grid grid(Vec2{16, 16});
    for (Slot height = 1; height <= 140; ++height) {
        grid.insert(height, {{4, 4}, {8, 8}});
        std::vector<ProxyPair> pairs;
        find_overlapping_boxes(grid, pairs);
        REQUIRE(pairs.size() == height * (height - 1) / 2);
    }
}

TEST_CASE("a neighbour list gives each of hundreds of regions its own neighbour") {
    Grid grid(Vec2{64, 64});
    std::vector<Rect> regions;
    for (Slot slot = 0; slot < 700; ++slot)
        grid.insert(slot, regions.emplace_back(Rect::around({slot * 40.0, 0}, {10, 10})));
    NeighbourList list;
    for (int tick = 0; tick < 10; ++tick) {
        std::vector<SearchHit> finds;
        list.search(grid, 0, regions, finds);
        REQUIRE(finds.size() == regions.size());
        REQUIRE(std::ranges::all_of(finds, [](const SearchHit& find) { return find.region == find.proxy; }));
    }
}

}  // namespace strata::test
