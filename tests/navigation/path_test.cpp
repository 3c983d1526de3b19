#include "navigation/meadow.hpp"

using namespace strata;
using namespace strata::test;

using Points = std::vector<Vec2>;

TEST_CASE_FIXTURE(Meadow, "on open ground a path is one line, and the search keeps to it") {
    const Path path = grid().find_path({12, 13}, {187, 64});
    CHECK(path.status == PathStatus::found);
    CHECK(path.points == Points{{12, 13}, {187, 64}});
    CHECK(path.nodes == 18);
    CHECK(grid().find_path(middle(3, 3), middle(3, 3)).points == Points{middle(3, 3)});
}

TEST_CASE_FIXTURE(Meadow, "a path cuts no corner") {
    fill(1, 0, 1, 1);
    CHECK(grid().find_path(middle(0, 0), middle(1, 1)).points ==
          Points{middle(0, 0), middle(0, 1), middle(1, 1)});
    fill(0, 1, 1, 1);
    CHECK_FALSE(grid().find_path(middle(0, 0), middle(1, 1)));
    CHECK(grid().highest_cost(middle(0, 0), middle(1, 1)) == NavGrid::impassable);
}

TEST_CASE("a walled goal on a large grid is refused without a search") {
    Meadow meadow({512, 512});
    meadow.fill(400, 400, 5, 5);
    meadow.dig(401, 401, 3, 3);
    const Path refused = meadow.grid().find_path(middle(0, 0), middle(402, 402));
    CHECK(refused.status == PathStatus::none);
    CHECK(refused.nodes == 0);

    meadow.grid().request_path(meadow.holder, middle(0, 0), middle(402, 402));
    meadow.tick();
    CHECK(meadow.grid().pending_path_count() == 0);
    CHECK(meadow.grid().budget_spent() == 1);

    meadow.dig(400, 402);
    CHECK(meadow.grid().reachable(middle(0, 0), middle(402, 402)));
}

TEST_CASE_FIXTURE(Meadow, "a partial path ends in the nearest cell, and the cheapest path breaks ties") {
    fill(8, 8, 5, 5);
    dig(9, 9, 3, 3);
    const auto end_from = [&](Vec2 start) {
        const Path path = grid().find_path(start, middle(10, 10), {.partial = true});
        CHECK(path.status == PathStatus::partial);
        return path.points.back();
    };
    CHECK(end_from(middle(0, 9)) == middle(7, 10));
    CHECK(end_from(middle(19, 9)) == middle(13, 10));
    CHECK(end_from(middle(9, 19)) == middle(10, 13));
    grid().set_cost(cells(7, 10), 50);
    CHECK(end_from(middle(0, 9)) == middle(10, 7));
    dig(12, 10);
    fill(11, 9, 1, 3);
    CHECK(end_from(middle(0, 9)) == middle(12, 10));
}

TEST_CASE_FIXTURE(Meadow, "of gaps of one and three cells, a unit of two takes the wider") {
    fill(10, 0, 1, 20);
    dig(10, 3);
    dig(10, 14, 1, 3);
    const auto lowest = [&](double width) {
        const Points points = grid().find_path(middle(3, 3), middle(17, 3), {.width = width}).points;
        return std::ranges::max(points, {}, [](Vec2 point) { return point.y; }).y;
    };
    CHECK(lowest(10) == 35);
    CHECK(lowest(20) == 150);
    CHECK(lowest(30) == 155);
    CHECK_FALSE(grid().reachable(middle(3, 3), middle(17, 3), 31));
}

TEST_CASE_FIXTURE(Meadow, "a wide unit that is sent next to a wall stops where it covers the goal") {
    const Path path = grid().find_path(middle(10, 10), middle(0, 10), {.width = 30});
    CHECK(path.status == PathStatus::found);
    CHECK(path.points.back() == middle(1, 10));
}

TEST_CASE_FIXTURE(Meadow, "smoothing keeps out of dear ground and on cheap roads") {
    grid().set_cost(cells(5, 0, 10, 8), 5);
    CHECK(grid().cost({5, 7}) == 5);
    CHECK(grid().cost({5, 8}) == 1);
    const Points around = grid().find_path(middle(2, 3), middle(17, 3)).points;
    CHECK(around.size() <= 6);
    for (std::size_t at = 1; at < around.size(); ++at) {
        for (int percent = 0; percent < 100; ++percent) {
            CHECK_FALSE(cells(5, 0, 10, 8).contains(glm::mix(around[at - 1], around[at], percent / 100.0)));
        }
    }

    grid().set_cost(cells(0, 19, 20, 1), 0.1);
    const Path by_road = grid().find_path(middle(0, 15), middle(19, 15));
    CHECK(by_road.points == Points{middle(0, 15), middle(0, 19), middle(19, 19), middle(19, 15)});
    CHECK(near(by_road.cost, 2 * 35.5 + 19));

    grid().set_cost(cells(10, 0, 1, 20), NavGrid::impassable);
    CHECK_FALSE(grid().reachable(middle(0, 15), middle(19, 15)));
}

TEST_CASE_FIXTURE(Meadow, "a start in a blocked cell joins the grid on its own side of a thin wall") {
    wall({{101, 0}, {102, 200}});
    CHECK(grid().reachable({103, 55}, middle(19, 5)));
    CHECK_FALSE(grid().reachable({103, 55}, middle(0, 5)));
    fill(0, 10, 9, 9);
    CHECK(grid().reachable(middle(4, 10), middle(0, 0)));
    CHECK_FALSE(grid().reachable(middle(4, 14), middle(0, 0)));
}
