#include "navigation/meadow.hpp"

using namespace strata;
using namespace strata::test;

namespace {

// A wall with a gap at the bottom lies between `start` and `goal`.
struct Detour : Meadow {
    Detour() {
        fill(10, 0, 1, 18);
        on_path(layout, Filter::all(), "", [this](Instance, const Path& path) { answers.push_back(path); });
    }
    FlowStep step_from(Vec2 point) const { return grid().flow(point, goal); }

    Vec2 start = middle(2, 2);
    Vec2 goal = middle(17, 2);
    std::vector<Path> answers;
};

}  // namespace

TEST_CASE_FIXTURE(Detour, "a search suspends when the budget is spent, whatever is asked meanwhile") {
    const Path direct = grid().find_path(start, goal);
    REQUIRE(direct.nodes > 100);
    grid().set_budget(7);
    grid().request_path(holder, start, goal);
    for (int left = direct.nodes; left > 0; left -= 7) {
        CHECK(grid().path_pending(holder));
        CHECK(grid().find_path(goal, start));
        tick();
        CHECK(grid().budget_spent() == std::min(left, 7));
    }
    tick();
    CHECK(answers == std::vector{direct});
}

TEST_CASE_FIXTURE(Detour, "solids that keep moving starve neither a search nor a flow field") {
    const Instance door = wall(cells(10, 18));
    const Path at_first = grid().find_path(start, goal);
    grid().set_budget(10);
    grid().request_path(holder, start, goal);
    for (int ticks = 1; ticks <= 70; ++ticks) {
        step_from(start);
        tick();
        CHECK(grid().budget_spent() <= 10);
        door.set_position(middle(ticks % 20, 18));
    }
    CHECK(answers == std::vector{at_first});
    CHECK(step_from(start).ready);
}

TEST_CASE_FIXTURE(Detour, "requests are answered in order, and can be replaced, cancelled or orphaned") {
    const Instance doomed = layer.spawn(red, {0, 0});
    int heard = 0;
    on_path(holder, "b", [&](const Path&) { ++heard; });
    grid().request_path(holder, start, goal, {}, "a");
    grid().request_path(doomed, start, goal);
    grid().request_path(holder, start, middle(3, 3), {}, "b");
    grid().request_path(holder, start, goal, {}, "c");
    grid().set_budget(5);
    tick();
    grid().request_path(holder, start, middle(4, 4), {}, "a");
    grid().cancel_path(holder, "c");
    doomed.destroy();
    CHECK(grid().pending_path_count() == 3);

    layout.set_time_scale(0);
    tick(5);
    CHECK(answers.empty());
    layout.set_time_scale(1);
    tick(5);
    REQUIRE(answers.size() == 2);
    CHECK(answers[0].points.back() == middle(4, 4));
    CHECK(answers[1].points.back() == middle(3, 3));
    CHECK(heard == 1);
    CHECK(grid().pending_path_count() == 0);
}

TEST_CASE_FIXTURE(Detour, "a flow field is shared, follows the grid and is freed") {
    CHECK(step_from(start).status == PathStatus::found);
    CHECK_FALSE(step_from(middle(5, 5)).ready);
    CHECK(grid().flow_field_count() == 1);
    tick();
    CHECK(grid().budget_spent() == 20 * 20 - 18);
    CHECK(step_from(start).toward.y > 60);
    CHECK(step_from(middle(14, 2)).last);
    tick();
    CHECK(grid().budget_spent() == 0);

    dig(10, 2);
    CHECK(step_from(start).toward.y > 60);
    tick();
    CHECK(step_from(start).toward == middle(10, 2));
    fill(10, 2, 1, 1);
    CHECK_FALSE(step_from(middle(9, 2)).ready);
    grid().prepare_flow(goal);
    CHECK(step_from(middle(9, 2)).toward.y > 60);

    fill(10, 18, 1, 2);
    CHECK(step_from(start).status == PathStatus::none);
    tick(NavGrid::flow_lifetime_ticks + 1);
    CHECK(grid().flow_field_count() == 0);
}

TEST_CASE("a copy made in mid-search, with nothing cached, goes on as the original does") {
    Detour kept;
    Detour copied;
    for (Detour* game : {&kept, &copied}) {
        game->grid().set_budget(9);
        game->grid().request_path(game->holder, game->start, game->goal, {.width = 20});
    }
    for (int ticks = 0; ticks < 120; ++ticks) {
        for (Detour* game : {&kept, &copied}) game->dig(10, ticks / 7);
        const FlowStep expected = kept.step_from(kept.start);
        const FlowStep got = copied.step_from(copied.start);
        CHECK(got.ready == expected.ready);
        CHECK(got.toward == expected.toward);
        copied.holder.add(NavGrid(copied.grid()));
        for (Detour* game : {&kept, &copied}) game->tick();
        CHECK(copied.grid().budget_spent() == kept.grid().budget_spent());
        CHECK(copied.answers == kept.answers);
    }
    CHECK(kept.answers.size() == 1);
}
