// A Grid and its three searches, against a vector of boxes.
#include "boxes.hpp"
#include "cells/collision_cells.hpp"
#include "cells/grid_cast.hpp"
#include "cells/grid_pairs.hpp"
#include "cells/grid_search.hpp"
#include "cells/neighbour_list.hpp"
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

std::vector<std::uint64_t> sorted(const std::vector<SearchHit>& finds) {
    std::vector<std::uint64_t> found(finds.size());
    std::ranges::transform(finds, found.begin(),
                           [](const SearchHit& find) { return join(find.region, find.proxy); });
    std::ranges::sort(found);
    return found;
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

        std::vector<SearchHit> finds;
        CHECK(search_many(scene.grid, regions, finds) == tested);
        std::ranges::sort(expected);
        REQUIRE(sorted(finds) == expected);
    });
}

TEST_CASE("a neighbour list finds what the model does, while regions creep, jump, come and go") {
    Dice random(1);
    Grid grid(Vec2{64, 64});
    const auto small_box = [&] {
        return Rect::around(random.vector(300), {random.real(0, 30), random.real(0, 30)});
    };
    for (InstanceKey key = 0; key < 200; ++key) grid.insert(key, small_box());
    std::vector<Rect> regions(40);
    std::ranges::generate(regions, small_box);
    NeighbourList list;
    std::uint64_t revision = 0;
    int cheaper_ticks = 0;
    for (int tick = 0; tick < 400; ++tick) {
        for (Rect& region : regions) region = shifted(region, random.vector(tick == 200 ? 50 : 2));
        if (random.one_in(4)) regions.push_back(small_box());
        if (random.one_in(4)) regions.erase(regions.end() - random.among({1, 2, 5}));
        if (tick == 300) regions.insert(regions.end(), 5, {Vec2(-400), Vec2(400)});
        if (random.one_in(30)) {
            grid.move(static_cast<Proxy>(random.below(grid.size())), regions[0]);
            ++revision;
        }

        std::vector<std::uint64_t> expected;
        for (std::uint32_t at = 0; at < regions.size(); ++at) {
            for (Proxy proxy = 0; proxy < grid.size(); ++proxy) {
                if (model_overlap(regions[at], grid.box(proxy))) expected.push_back(join(at, proxy));
            }
        }
        std::vector<SearchHit> finds;
        const std::size_t tested = list.search(grid, revision, regions, finds);
        REQUIRE(sorted(finds) == expected);
        REQUIRE(std::ranges::all_of(finds, [](const SearchHit& find) { return find.key == find.proxy; }));
        cheaper_ticks += tested < search_many(grid, regions, finds);
    }
    CHECK(cheaper_ticks > 100);
}

TEST_CASE("a region or a box with a NaN in it overlaps nothing") {
    Grid grid(Vec2{16, 16});
    const Rect broken{{std::nan(""), 0}, {100, 100}};
    const std::array regions{broken, Rect{{0, 0}, {100, 100}}};
    grid.insert(0, {{4, 4}, {8, 8}});
    grid.insert(1, broken);
    std::vector<SearchHit> finds;
    search_many(grid, regions, finds);
    REQUIRE(finds.size() == 1);
    CHECK(join(finds[0].region, finds[0].proxy) == join(1, 0));
    search(grid, broken, [](Proxy) { FAIL("it found a box"); });
}

TEST_CASE("each overlapping pair is found once") {
    std::size_t hits = 0;
    each_scene([&](Scene& scene) {
        std::vector<ProxyPair> pairs;
        find_overlapping_boxes(scene.grid, pairs);
        std::vector<std::uint64_t> found;
        found.reserve(pairs.size());
        for (const ProxyPair pair : pairs)
            found.push_back(join(std::min(pair.a, pair.b), std::max(pair.a, pair.b)));
        std::ranges::sort(found);
        std::vector<std::uint64_t> expected;
        for (Proxy a = 0; a < scene.boxes.size(); ++a) {
            for (Proxy b = a + 1; b < scene.boxes.size(); ++b) {
                if (model_overlap(scene.boxes[a], scene.boxes[b])) expected.push_back(join(a, b));
            }
        }
        REQUIRE(found == expected);
        hits += found.size();
    });
    CHECK(hits > 10'000);
}

TEST_CASE("an overlap too slight for insets is still a pair") {
    Grid grid(Vec2{256, 256});
    grid.insert(0, {{100, 100}, {200 + 1e-9, 110}});
    grid.insert(1, {{200, 100}, {210, 110}});
    grid.insert(2, {{210, 100}, {220, 110}});
    std::vector<ProxyPair> pairs;
    find_overlapping_boxes(grid, pairs);
    REQUIRE(pairs.size() == 1);
    CHECK(pairs[0].a + pairs[0].b == 1);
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
    const auto fitted_side = [&] {
        cells.fit_cell_size();
        return cells.grid().tiling(0).cell_size().x;
    };
    const double at_first = fitted_side();
    for (Slot slot = 0; slot < 1000; ++slot)
        cells.insert(slot, Rect::around(random.vector(100), {4, 4}), true);
    CHECK(fitted_side() <= at_first / 4);
    for (Proxy proxy = 0; proxy < 1000; ++proxy)
        cells.move(proxy, Rect::around(random.vector(1e5), {4, 4}), true);
    CHECK(fitted_side() == at_first);
}

}  // namespace strata::test
