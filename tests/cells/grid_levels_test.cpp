#include "boxes.hpp"
#include "cells/grid_levels.hpp"
#include "support/checks.hpp"

#include <limits>

namespace strata::test {

using namespace detail;

namespace {

CellCoord cell_at(const GridLevel& tiling, Vec2 point) {
    return tiling.range({point, point}).first;
}

}  // namespace

TEST_CASE("a tiling rounds down on both sides of zero") {
    const GridLevel tiling({16, 8});
    CHECK(tiling.corner(cell_at(tiling, {0, 7.9})) == Vec2{0, 0});
    CHECK(tiling.corner(cell_at(tiling, {16, 8})) == Vec2{16, 8});
    CHECK(tiling.corner(cell_at(tiling, {-0.01, -8})) == Vec2{-16, -8});
}

TEST_CASE("cell coordinates never fall as positions rise, out to infinity") {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const GridLevel tiling({3, 3});
    int previous = 0;
    for (const double x : {-infinity, -1e300, -3e9, -2.9e9, -1e-300, 0.0, 2.9e9, 3e9, 7e9, 1e300, infinity}) {
        const CellCoord cell = cell_at(tiling, {x, 0});
        CHECK(cell.x >= std::exchange(previous, cell.x));
        CHECK(tiling.reaches_outermost({cell, cell}) == (std::abs(x) >= 3e9));
    }
}

TEST_CASE("a box takes the first level that it fits") {
    const GridLevels levels({16, 16});
    CHECK(levels.place({{1, 1}, {17, 2}}).level == 0);
    CHECK(levels.place({{1, 1}, {2, 18}}).level == 1);
    CHECK(levels.place({{1, 1}, {66, 2}}).level == 2);
    CHECK(levels.place({Vec2(-1e308), Vec2(1e308)}).level == GridLevels::level_count - 1);
}

TEST_CASE("any box is in at most four cells, which cover it") {
    Dice random(1);
    for (int run = 0; run < 3000; ++run) {
        const Vec2 cell_size{random.among({1.0, 16.0, 7.3}), random.among({1.0, 16.0, 7.3})};
        const GridLevels levels(cell_size);
        Rect box = any_box(random, Vec2(random.among({0.0, 1e9, -1e15})), 100);
        if (random.one_in(4)) box.max = box.min + cell_size;
        const auto [cover, level] = levels.place(box);
        REQUIRE(cover.range.cell_count() <= 4);
        REQUIRE(cover.range == levels[level].range(box));
    }
}

}  // namespace strata::test
