#include "navigation/meadow.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE_FIXTURE(Meadow, "a cell is blocked by a solid that overlaps it, and not by one that touches it") {
    wall(cells(3, 3, 2, 1));
    wall({{74, 70}, {75, 80}});
    layer.spawn(red, middle(9, 9));
    CHECK(grid().blocked({3, 3}));
    CHECK(grid().blocked({4, 3}));
    CHECK(grid().blocked({7, 7}));
    CHECK(grid().blocked({-1, 0}));
    for (const glm::ivec2 free : {glm::ivec2(2, 3), {5, 3}, {3, 2}, {3, 4}, {7, 6}, {9, 9}}) {
        CHECK_FALSE(grid().blocked(free));
    }
}

TEST_CASE_FIXTURE(Meadow, "the grid follows solids without a tick") {
    const std::uint64_t empty = grid().fingerprint();
    const Instance crate = wall(cells(3, 3));
    CHECK(grid().blocked({3, 3}));
    CHECK(grid().fingerprint() != empty);
    crate.move_by({20, 0});
    CHECK_FALSE(grid().blocked({3, 3}));
    CHECK(grid().blocked({5, 3}));

    SUBCASE("destroyed") {
        crate.destroy();
    }
    SUBCASE("no longer solid") {
        crate.remove<Solid>();
    }
    SUBCASE("no longer colliding") {
        crate.set_collides(false);
    }
    SUBCASE("its layer no longer colliding") {
        layer.set_collides(false);
    }
    SUBCASE("its layer no longer in world coordinates") {
        layer.set_parallax({0.5, 0.5});
    }
    SUBCASE("moved to such a layer") {
        crate.move_to_layer(layout.add_layer({.name = "hud", .zoom_rate = 0}));
    }
    CHECK(grid().fingerprint() == empty);
}

TEST_CASE_FIXTURE(Meadow, "a layer counts from when it has the world's coordinates") {
    const Layer far = layout.add_layer({.name = "far", .parallax = {0.5, 0.5}});
    far.spawn(block, middle(2, 2));
    CHECK_FALSE(grid().blocked({2, 2}));
    far.set_parallax({1, 1});
    CHECK(grid().blocked({2, 2}));
}

TEST_CASE("editing one tile makes few collision checks, and an unchanged grid makes none") {
    Meadow meadow({256, 256});
    for (int x = 0; x < 256; x += 4) meadow.fill(x, 0, 1, 250);
    const auto checks_to_answer = [&] {
        const auto before = meadow.layout.stats().collision_checks;
        CHECK(meadow.grid().reachable(middle(1, 1), middle(254, 1)));
        return meadow.layout.stats().collision_checks - before;
    };
    CHECK(checks_to_answer() > 16'000);
    CHECK(checks_to_answer() == 0);
    meadow.dig(100, 100);
    CHECK(checks_to_answer() < 30);
    CHECK_FALSE(meadow.grid().blocked({100, 100}));
}

TEST_CASE_FIXTURE(Meadow, "a layout may have several grids") {
    const Instance second = layer.spawn(marker, {0, 0});
    const NavGrid& coarse = second.add(NavGrid({.area = {{-30, -30}, {100, 60}}}));
    CHECK(coarse.size() == glm::ivec2(5, 3));
    wall(cells(3, 0));
    CHECK(coarse.blocked(coarse.cell_at({59, 29})));
    CHECK(coarse.cell_center({2, 1}) == Vec2(45, 15));
    CHECK(coarse.cell_at({1e300, -1e300}) == glm::ivec2(5, -1));
    CHECK(grid().blocked({3, 0}));

    CHECK(find_nav_grid(layout) == holder);
    holder.destroy();
    tick();
    CHECK(find_nav_grid(layout) == second);
    CHECK(second.get<NavGrid>().blocked({2, 1}));
    second.get<NavGrid>() = NavGrid({cells(0, 0, 4, 4), 10});
    CHECK(second.get<NavGrid>().blocked({3, 0}));
    engine.go_to(engine.add_layout({.name = "next"}));
    engine.remove_layout(layout);
}

TEST_CASE_FIXTURE(Meadow, "a grid refuses bad values and stays as it was") {
    const Rect area = cells(0, 0, 5, 5);
    CHECK_ERROR(invalid_argument, "area must be positive", NavGrid(NavGridDef{}));
    CHECK_ERROR(invalid_argument, "area", NavGrid({{{0, 0}, {not_a_number, 1}}}));
    CHECK_ERROR(invalid_argument, "cell size must be positive", NavGrid({area, 0}));
    CHECK_ERROR(invalid_argument, "budget must be positive", NavGrid({area, 10, 0}));
    CHECK_ERROR(limit_exceeded, "2049 by 2048", NavGrid({cells(0, 0, 2049, 2048), 10}));
    CHECK_ERROR(limit_exceeded, "along a side", NavGrid({area, 1e-320}));
    CHECK_ERROR(invalid_argument, "must be on an instance", NavGrid({area}).blocked({0, 0}));

    const std::uint64_t before = grid().fingerprint();
    for (const double cost : {0.0, -1.0, 101.0, not_a_number, -infinity}) {
        CHECK_ERROR(invalid_argument, "a cost must be", grid().set_cost(area, cost));
    }
    CHECK_ERROR(invalid_argument, "budget", grid().set_budget(-1));
    CHECK_ERROR(invalid_argument, "the start must be finite", grid().find_path({not_a_number, 0}, {}));
    CHECK_ERROR(invalid_argument, "the goal must be finite", grid().flow({}, {0, infinity}));
    CHECK_ERROR(invalid_argument, "width", grid().request_path(holder, {}, {}, {.width = -1}));
    CHECK_ERROR(limit_exceeded, "at most 16", grid().reachable({}, {}, 161));
    CHECK_ERROR(invalid_argument, "asker", grid().request_path({}, {}, {}));
    CHECK(grid().fingerprint() == before);
    CHECK(grid().pending_path_count() + grid().flow_field_count() == 0);

    CHECK_FALSE(grid().find_path({1e300, -1e300}, middle(1, 1)));
    CHECK(grid().find_path(middle(1, 1), {1e300, -1e300}, {.partial = true}).points.back() == middle(19, 0));
    CHECK(grid().highest_cost(middle(1, 1), {1e308, -1e308}) == NavGrid::impassable);
}
