#include "geometry/overlap.hpp"
#include "geometry/tile_cells.hpp"
#include "support/checks.hpp"

#include <strata/random.hpp>

namespace strata::detail {

TEST_CASE("cells lie where editors put them") {
    const TileGrid square{{16, 8}};
    CHECK(square.box({-1, 2}) == Rect{{-16, 16}, {0, 24}});
    CHECK(square.cell_at({-0.01, 16}) == glm::ivec2{-1, 2});

    const TileGrid diamonds{{64, 32}, TileOrientation::isometric};
    CHECK(diamonds.box({0, 0}) == Rect{{-32, 0}, {32, 32}});
    CHECK(diamonds.box({2, 1}) == Rect{{0, 48}, {64, 80}});

    CHECK(TileGrid{{64, 32}, TileOrientation::staggered}.box({1, -1}) == Rect{{96, -16}, {160, 16}});
    CHECK(TileGrid{{14, 12}, TileOrientation::hexagonal, Stagger::even_rows, 6}.box({0, 2}) ==
          Rect{{7, 18}, {21, 30}});
    CHECK(TileGrid{{60, 52}, TileOrientation::hexagonal, Stagger::odd_columns, 30}.box({1, 0}) ==
          Rect{{45, 26}, {105, 78}});
}

TEST_CASE("in every grid, a point lies in its cell's outline and a region finds the cells that it meets") {
    Random random(1);
    for (int round = 0; round < 160; ++round) {
        const TileGrid grid{random.point_in({{8, 8}, {40, 40}}), static_cast<TileOrientation>(round % 4),
                            static_cast<Stagger>(round / 4 % 4), random.uniform(0, 8)};
        const Shape outline = cell_shape(grid);
        for (int probe = 0; probe < 20; ++probe) {
            const Vec2 point = random.point_in({{-100, -100}, {100, 100}});
            const Rect box = grid.box(grid.cell_at(point));
            REQUIRE(contains(PlacedShape(outline, {.position = box.min, .extent = box.size()}), point));
        }

        const Rect region =
            Rect::around(random.point_in({{-20, -20}, {20, 20}}), random.point_in({{0, 0}, {40, 40}}));
        const TileRange range = grid.cells_near(region);
        int meeting = 0;
        for (int y = -15; y <= 15; ++y) {
            for (int x = -15; x <= 15; ++x) {
                if (!grid.box({x, y}).overlaps(region)) continue;
                ++meeting;
                REQUIRE(Rect{range.corner - 1, range.corner + range.size}.contains({x, y}));
            }
        }
        REQUIRE(meeting > 0);
        REQUIRE(range.size.x * range.size.y <= 4 * meeting + 4);
    }
}

TEST_CASE("a grid refuses bad numbers and clamps far ones") {
    CHECK_ERROR(invalid_argument, "cell size must be positive", TileGrid{{0, 16}}.box({0, 0}));
    CHECK_ERROR(invalid_argument, "no longer than its cell",
                TileGrid{{8, 8}, TileOrientation::hexagonal, {}, 9}.validate());
    CHECK_ERROR(invalid_argument, "must be finite", TileGrid{}.cell_at({std::nan(""), 0}));
    CHECK(TileGrid{}.cell_at({-5e24, 1e300}) == glm::ivec2{-1'000'000'000, 1'000'000'000});
    CHECK(TileGrid{{8, 4}, TileOrientation::isometric}.cells_near({Vec2(-HUGE_VAL), Vec2(HUGE_VAL)}).size ==
          glm::ivec2(2'000'000'001));
}

}  // namespace strata::detail
