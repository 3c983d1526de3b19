// A Grid and its searches, against a vector of boxes.
#include "boxes.hpp"
#include "cells/collision_cells.hpp"
#include "cells/grid_cast.hpp"
#include "cells/grid_search.hpp"
#include "support/checks.hpp"

#include <set>

namespace strata::test {

using namespace detail;

namespace {

struct Scene {
    Rect box() { return any_box(random, center, spread); }

    void edit() {
        const auto proxy = static_cast<Proxy>(random.below(boxes.size()));
        if (!random.one_in(3)) {
            // A step within its cells is the move that they do not hear of.
            const Vec2 step = random.vector(random.among({0.01, 1.0, 8.0}));
            grid.move(proxy, boxes[proxy] = random.one_in(3) ? box() : shifted(boxes[proxy], step));
            return;
        }
        grid.remove(proxy);
        boxes[proxy] = boxes.back();
        grid.insert(0, boxes.back() = box());
    }

    Vec2 center;
    double spread;
    Grid grid;
    Dice random{1};
    std::vector<Rect> boxes{};
};

// Calls fn(scene) between edits, for every mix of place, crowding and cell size.
template <class Fn> void each_scene(const Fn& fn) {
    for (const Vec2 center : {Vec2{0, 0}, Vec2{1e9, -1e9}, Vec2{-1e14, 30}}) {
        for (const double spread : {12.0, 150.0}) {
            for (const std::optional<Vec2> size :
                 {std::optional<Vec2>(), {Vec2{1, 1}}, {Vec2{16, 16}}, {Vec2{21.7, 300}}}) {
                INFO("center ", center.x, ", spread ", spread, ", cell width ", size.value_or(Vec2{}).x);
                Scene scene{center, spread, Grid(size)};
                for (Slot slot = 0; slot < 100; ++slot)
                    scene.grid.insert(slot, scene.boxes.emplace_back(scene.box()));
                for (int round = 0; round < 4; ++round) {
                    for (int count = 0; count < 40; ++count) scene.edit();
                    if (round == 3) scene.grid.refile(Vec2{40, 40});
                    fn(scene);
                }
            }
        }
    }
}

// The fraction of the motion at which `moving` begins to overlap `box`; 2 if it never does.
double model_entry(const Rect& moving, Vec2 motion, const Rect& box) {
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const double low = box.min[axis] - moving.max[axis];
        const double high = box.max[axis] - moving.min[axis];
        if (motion[axis] == 0) {
            if (low >= 0 || high <= 0) return 2;
            continue;
        }
        enter = std::max(enter, std::min(low / motion[axis], high / motion[axis]));
        leave = std::min(leave, std::max(low / motion[axis], high / motion[axis]));
    }
    return enter < leave ? enter : 2;
}

}  // namespace

TEST_CASE("a search finds each overlapping box once") {
    std::size_t hits = 0;
    each_scene([&](Scene& scene) {
        for (int run = 0; run < 10; ++run) {
            const Rect region = scene.box();
            std::vector<Proxy> found;
            search(scene.grid, region, [&](Proxy proxy) { found.push_back(proxy); });
            std::ranges::sort(found);
            std::vector<Proxy> expected;
            for (Proxy proxy = 0; proxy < scene.boxes.size(); ++proxy) {
                if (model_overlap(scene.boxes[proxy], region)) expected.push_back(proxy);
            }
            REQUIRE(found == expected);
            hits += found.size();
        }
    });
    CHECK(hits > 2000);
}

TEST_CASE("many searches at once find and count what they would one by one") {
    each_scene([&](Scene& scene) {
        std::vector<Rect> regions(30);
        std::ranges::generate(regions, [&] { return scene.box(); });
        std::vector<std::uint64_t> expected;
        std::size_t tested = 0;
        for (std::uint32_t at = 0; at < regions.size(); ++at)
            tested +=
                search(scene.grid, regions[at], [&](Proxy proxy) { expected.push_back(join(at, proxy)); });

        std::vector<std::uint64_t> found;
        const auto add = [&](std::uint32_t region, Proxy proxy) { found.push_back(join(region, proxy)); };
        CHECK(search_many(scene.grid, regions, add) == tested);
        std::ranges::sort(found);
        std::ranges::sort(expected);
        REQUIRE(found == expected);
    });
}

TEST_CASE("a region or a box with a NaN in it overlaps nothing") {
    Grid grid(Vec2{16, 16});
    const Rect broken{{std::nan(""), 0}, {100, 100}};
    const std::array regions{broken, Rect{{0, 0}, {100, 100}}};
    grid.insert(0, {{4, 4}, {8, 8}});
    grid.insert(1, broken);
    std::vector<std::uint64_t> found;
    search_many(grid, regions,
                [&](std::uint32_t region, Proxy proxy) { found.push_back(join(region, proxy)); });
    CHECK(found == std::vector{join(1, 0)});
    search(grid, broken, [](Proxy) { FAIL("it found a box"); });
}

TEST_CASE("a cast offers every box on its way, and the first even when cut short") {
    std::size_t hits = 0;
    each_scene([&](Scene& scene) {
        for (int run = 0; run < 10; ++run) {
            Rect moving = scene.box();
            if (run % 2 == 0) moving.max = moving.min;
            const Vec2 motion = scene.random.vector(scene.spread * 2) *
                                scene.random.among<Vec2>({{1, 1}, {1, 1}, {1, 0}, {0, 1}, {1e6, 1e6}});
            const auto entry = [&](Proxy proxy) { return model_entry(moving, motion, scene.boxes[proxy]); };
            double limit = 1;
            std::set<Proxy> offered;
            cast_through(scene.grid, moving, motion, limit, [&](Proxy proxy) { offered.insert(proxy); });
            double first = 1;
            for (Proxy proxy = 0; proxy < scene.boxes.size(); ++proxy) {
                if (entry(proxy) > 1) continue;
                REQUIRE(offered.contains(proxy));
                first = std::min(first, entry(proxy));
                ++hits;
            }
            cast_through(scene.grid, moving, motion, limit,
                         [&](Proxy proxy) { limit = std::min(limit, entry(proxy)); });
            REQUIRE(limit == first);
        }
    });
    CHECK(hits > 2000);
}

TEST_CASE("a cast that is cut short tests only the nearest boxes, whichever way it goes") {
    for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}, Vec2{-1, 1}}) {
        Grid grid(Vec2{16, 16});
        for (Slot slot = 1; slot <= 200; ++slot) grid.insert(slot, Rect::around(way * (slot * 8.0), {4, 4}));
        const Rect start{};
        const Vec2 motion = way * 1600.0;
        double limit = 1;
        const std::size_t tested = cast_through(grid, start, motion, limit, [&](Proxy proxy) {
            limit = std::min(limit, model_entry(start, motion, grid.box(proxy)));
        });
        CHECK(near(limit, 6 / 1600.0));
        CHECK(tested < 10);
    }
}

TEST_CASE("cells are bounded for a huge box, kept by a small move and freed when empty") {
    Grid grid(Vec2{16, 16});
    grid.insert(7, {{-1e7, -1e7}, {1e7, 1e7}});
    CHECK(grid.cell_count() <= 4);
    grid.insert(8, {{1, 1}, {5, 5}});
    grid.remove(0);
    CHECK(grid.slot(0) == 8);
    CHECK_FALSE(grid.move(0, {{9, 9}, {13, 13}}));
    CHECK(grid.move(0, {{14, 9}, {18, 13}}));
    CHECK(grid.cell_count() == 2);
    grid.remove(0);
    CHECK(grid.cell_count() == 0);
}

TEST_CASE("fitted cells shrink for a crowd and grow when it leaves") {
    Dice random(1);
    CollisionCells cells({true, std::nullopt});
    const auto fitted_side = [&] { return cells.for_searches().tiling(0).cell_size().x; };
    const double at_first = fitted_side();
    for (Slot slot = 0; slot < 1000; ++slot)
        cells.insert(slot, Rect::around(random.vector(100), {4, 4}), true);
    CHECK(fitted_side() <= at_first / 4);
    for (Proxy proxy = 0; proxy < 1000; ++proxy)
        cells.move(std::array{BoxMove{Rect::around(random.vector(1e5), {4, 4}), proxy, true}});
    CHECK(fitted_side() == at_first);
}

TEST_CASE("cells that nobody searches are given up, and come back once searches do") {
    CollisionCells cells({true, std::nullopt});
    std::vector<BoxMove> moves(1000);
    for (Slot slot = 0; slot < 1000; ++slot) moves[slot] = {{}, cells.insert(slot, {}, true), true};
    const auto move_all = [&](int ticks, bool searches) {
        for (int tick = 0; tick < ticks; ++tick) {
            for (BoxMove& move : moves) move.box = Rect::around({move.proxy * 300.0, tick * 50.0}, {4, 4});
            cells.move(moves);
            if (searches) cells.for_searches();
        }
    };
    move_all(40, true);
    CHECK(cells.grid().has_cells());
    move_all(40, false);
    CHECK_FALSE(cells.for_searches().has_cells());
    std::vector<Proxy> found;
    CHECK(search(cells.for_searches(100), moves[7].box, [&](Proxy proxy) { found.push_back(proxy); }) == 1);
    CHECK(found == std::vector<Proxy>{7});
    move_all(60, false);
    CHECK(cells.grid().has_cells());
}

}  // namespace strata::test
