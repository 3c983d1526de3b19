#include "navigation/meadow.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Meadow, "a grid that has moved equals one that was made there") {
    Random random(7);
    const auto any = [&](int most) { return static_cast<int>(random.next() % static_cast<unsigned>(most)); };
    for (int count = 0; count < 500; ++count) fill(any(80) - 30, any(80) - 30, 1 + any(2), 1);
    CHECK_FALSE(grid().move_to({105, 95}));
    for (int round = 0; round < 30; ++round) {
        const Vec2 center = round % 5 == 0
                                ? middle(any(40) - 10, any(40) - 10)
                                : grid().definition().area.center() + Vec2{any(61) - 30, 26 - any(61)};
        const Rect before = grid().definition().area;
        const Rect marsh = Rect::around(before.center(), {40, 200});
        grid().set_cost(before, 1);
        grid().set_cost(marsh, 3);
        wall(Rect::around(before.center() + Vec2{any(100), 30}, {8, 8}));
        grid().move_to(center);
        const Rect area = grid().definition().area;
        REQUIRE(near(area.center(), center, 7.1));
        REQUIRE(std::fmod(area.min.x, 10) == 0);

        const Instance twin = layer.spawn(marker, {});
        twin.add(NavGrid({area, 10})).set_cost(marsh, 3);
        for (const double width : {0, 20}) {
            const auto across = [&](Instance of) {
                return of.get<NavGrid>().find_path(area.min + 15.0, area.max - 15.0, {width, true});
            };
            REQUIRE(across(holder) == across(twin));
        }
        int differing = 0;
        for (glm::ivec2 cell{}; cell.y < 20; ++cell.y) {
            for (cell.x = 0; cell.x < 20; ++cell.x) {
                differing += grid().blocked(cell) != twin.get<NavGrid>().blocked(cell) ||
                             grid().cost(cell) != twin.get<NavGrid>().cost(cell);
            }
        }
        REQUIRE(differing == 0);
        twin.destroy();
    }
    CHECK_ERROR(invalid_argument, "keep its size", grid().move_to({1e30, 0}));
    CHECK_ERROR(invalid_argument, "finite", grid().move_to({not_a_number, 0}));
}

TEST_CASE_FIXTURE(Meadow, "a search goes on where it began while its grid moves") {
    fill(10, 0, 1, 15);
    grid().set_budget(10);
    const Path expected = grid().find_path(middle(5, 5), middle(15, 5));
    Path answer;
    on_path(holder, "", [&](const Path& path) { answer = path; });
    grid().request_path(holder, middle(5, 5), middle(15, 5));
    for (int count = 0; count < 30; ++count) {
        tick();
        grid().move_to({110 + count * 10, 100});
    }
    CHECK(answer == expected);
}

TEST_CASE("followers cross a world that is larger than the grid round them, also by way of a save") {
    const auto keep_grid_near = [](Layout layout) {
        layout.on_tick(
            [layout](double) {
                layout.each<const PathFollower>([&](Instance hero, const PathFollower&) {
                    find_nav_grid(layout).get<NavGrid>().move_to(hero.position());
                });
            },
            Phase::early);
    };
    for (const bool by_flow : {false, true}) {
        CAPTURE(by_flow);
        Meadow s, other;
        for (int x = 12; x < 55; x += 9) s.fill(x, 7, 1, 6);
        s.grid().set_budget(by_flow ? 150 : 8);  // so that searches span moves
        keep_grid_near(s.layout);
        const Instance hero = s.layer.spawn(s.red, middle(5, 10), {.size = {6, 6}});
        PathFollower& follower = hero.add(PathFollower{});
        by_flow ? follower.flow_to(middle(60, 10)) : follower.go_to(middle(60, 10));
        for (int round = 0; round < 60 && hero.get<PathFollower>().busy(); ++round) {
            const Layout loaded = restore_snapshot(other.engine, take_snapshot(s.layout));
            keep_grid_near(loaded);
            other.engine.go_to(loaded);
            s.tick(7);
            other.tick(7);
            REQUIRE(state_hash(loaded) == state_hash(s.layout));
        }
        CHECK(hero.get<PathFollower>().status == FollowStatus::arrived);
        CHECK(near(hero.position(), middle(60, 10), 1e-3));
    }
}

}  // namespace strata::test
