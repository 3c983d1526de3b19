// Random worlds, against a plain Dijkstra and against a grid that is built from nothing.
#include "navigation/meadow.hpp"
#include "support/dice.hpp"

#include <cmath>
#include <map>
#include <set>

using namespace strata;
using namespace strata::test;

namespace {

constexpr int columns = 44;  // more than a chunk each way
constexpr int rows = 37;

using Cell = std::pair<int, int>;

struct RandomMeadow : Meadow {
    explicit RandomMeadow(std::uint64_t seed) : Meadow({columns, rows}), dice(seed) {}

    int below(int count) { return static_cast<int>(dice.below(static_cast<std::size_t>(count))); }
    Vec2 anywhere() { return {dice.real(0, columns * 10), dice.real(0, rows * 10)}; }

    void edit() {
        const int x = below(columns);
        const int y = below(rows);
        const Instance some = sprites.empty() ? Instance() : sprites[dice.below(sprites.size())];
        switch (below(8)) {
        case 0: fill(x - 10, y, 1 + below(30), 1); break;
        case 1: fill(x, y - 10, 1, 1 + below(30)); break;
        case 2: dig(x, y, 1 + below(4), 1 + below(4)); break;
        case 3:
            grid().set_cost(cells(x, y, 1 + below(12), 1 + below(12)),
                            dice.among({0.1, 0.5, 1.0, 1.01, 1.3, 4.0, 100.0}));
            break;
        case 4:
            sprites.push_back(layer.spawn(block, anywhere(), {{dice.real(1, 60), 4}, dice.real(0, 360)}));
            if (dice.one_in(3)) sprites.back().set_shape(Shape::circle());
            break;
        case 5:
            if (some) some.move_by(dice.vector(30));
            break;
        case 6: some.destroy(); break;
        default: tick();
        }
    }

    // Of the square of `span` cells whose top-left one is given.
    double cost_of(Cell node, int span) const {
        double highest = 0;
        for (int y = node.second; y < node.second + span; ++y) {
            for (int x = node.first; x < node.first + span; ++x) {
                highest = std::max(highest, grid().blocked({x, y}) ? infinity : grid().cost({x, y}));
            }
        }
        return highest;
    }

    std::map<Cell, double> dijkstra(Cell start, int span) const {
        std::map<Cell, double> costs;
        for (int y = -1; y <= rows; ++y) {
            for (int x = -1; x <= columns; ++x) costs[{x, y}] = cost_of({x, y}, span);
        }
        std::map<Cell, double> done;
        for (std::set<std::pair<double, Cell>> open{{0, start}}; !open.empty();) {
            const auto [so_far, at] = open.extract(open.begin()).value();
            if (!done.emplace(at, so_far).second) continue;
            for (const int dy : {-1, 0, 1}) {
                for (const int dx : {-1, 0, 1}) {
                    const Cell next{at.first + dx, at.second + dy};
                    if (done.contains(next)) continue;
                    if (std::isinf(costs[next] + costs[{next.first, at.second}] +
                                   costs[{at.first, next.second}]))
                        continue;
                    open.emplace(so_far + std::hypot(dx, dy) * 5 * (costs[at] + costs[next]), next);
                }
            }
        }
        return done;
    }

    // Checks that a unit fits all along a line, and returns its length.
    double walk(Vec2 from, Vec2 to, double width) const {
        const int steps = 1 + static_cast<int>(glm::distance(from, to) / 2);
        bool hit = false;
        for (int step = 0; step <= steps; ++step) {
            const Vec2 at = glm::mix(from, to, static_cast<double>(step) / steps);
            layout.query_rect(Rect::around(at, Vec2(width - 0.001)), Filter::with<Solid>(),
                              [&](Instance) { hit = true; });
        }
        CHECK_FALSE(hit);
        return glm::distance(from, to);
    }

    Dice dice;
    Instances sprites;
};

}  // namespace

TEST_CASE("paths and flow fields agree with Dijkstra") {
    std::map<PathStatus, int> outcomes;
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
        CAPTURE(seed);
        RandomMeadow meadow(seed);
        for (int edits = 0; edits < 50; ++edits) meadow.edit();
        NavGrid& grid = meadow.grid();
        const int span = 1 + meadow.below(3);
        const double width = span * 10 - meadow.dice.among({0.0, 3.0, 9.0});
        const auto place = [&](Cell node) { return Vec2(node.first, node.second) * 10.0 + span * 5.0; };

        const Cell start{meadow.below(columns), meadow.below(rows)};
        if (std::isinf(meadow.cost_of(start, span))) continue;
        const std::map<Cell, double> reached = meadow.dijkstra(start, span);
        for (int goals = 0; goals < 4; ++goals) {
            const Vec2 goal = meadow.anywhere();
            const glm::ivec2 cell = grid.cell_at(goal);
            const auto gap = [&](Cell node) {
                const int x = std::max({0, node.first - cell.x, cell.x - node.first - span + 1});
                const int y = std::max({0, node.second - cell.y, cell.y - node.second - span + 1});
                return x * x + y * y;
            };
            std::pair best(1'000'000, 0.0);
            for (const auto& [node, cost] : reached) best = std::min(best, std::pair(gap(node), cost));

            const Path path = grid.find_path(place(start), goal, {width, true, false});
            ++outcomes[path.status];
            REQUIRE(path.status == (best.first == 0 ? PathStatus::found : PathStatus::partial));
            CHECK(grid.reachable(place(start), goal, width) == (best.first == 0));
            const bool exact = path.points.back() == goal;
            const Vec2 last = path.points[path.points.size() - (exact ? 2 : 1)];
            const Cell end{std::lround(last.x / 10 - span * 0.5), std::lround(last.y / 10 - span * 0.5)};
            const double rest = glm::distance(last, path.points.back()) * meadow.cost_of(end, span);
            CHECK(gap(end) == best.first);
            CHECK(near(path.cost - rest, best.first == 0 ? reached.at(end) : best.second, 1e-4));

            const Path smooth = grid.find_path(place(start), goal, {width, true});
            CHECK(smooth.points.back() == path.points.back());
            CHECK(smooth.length() <= path.length() + 1e-9);
            for (std::size_t at = 1; at < smooth.points.size(); ++at) {
                meadow.walk(smooth.points[at - 1], smooth.points[at], width);
            }

            grid.prepare_flow(goal, width);
            for (const bool straightened : {false, true}) {
                FlowStep step{.toward = place(start)};
                double cost = 0;
                for (int steps = 0; !step.last; ++steps) {
                    const Vec2 at = step.toward;
                    step = grid.flow(at, goal, {width, true, straightened});
                    REQUIRE(steps < 1000);
                    REQUIRE(step.ready);
                    const double both = grid.highest_cost(at, at, span * 10) +
                                        grid.highest_cost(step.toward, step.toward, span * 10);
                    const double length = meadow.walk(at, step.toward, width);
                    cost += step.toward == goal ? rest : length * both / 2;
                }
                CHECK(step.status == path.status);
                if (!straightened && (span == 1 || best.first > 0)) CHECK(near(cost, path.cost, 1e-4));
            }
        }
    }
    CHECK(outcomes[PathStatus::found] > 25);
    CHECK(outcomes[PathStatus::partial] > 25);
}

TEST_CASE("after any edits a grid answers as a new one does, with as many nodes") {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        CAPTURE(seed);
        RandomMeadow meadow(seed);
        const Instance spare = meadow.layer.spawn(meadow.marker, {0, 0});
        for (int round = 0; round < 25; ++round) {
            for (int edits = 0; edits < 4; ++edits) {
                meadow.edit();
                if (meadow.dice.one_in(2)) meadow.grid().fingerprint();
            }
            const NavGrid& fresh = spare.add(NavGrid(meadow.grid()));
            REQUIRE(fresh.fingerprint() == meadow.grid().fingerprint());
            for (const double width : {0.0, 20.0, 25.0}) {
                const Vec2 from = meadow.anywhere();
                const Vec2 to = meadow.anywhere();
                CHECK(fresh.find_path(from, to, {width, true}) ==
                      meadow.grid().find_path(from, to, {width, true}));
            }
        }
        int wrong = 0;
        for (int cell = 0; cell < columns * rows; ++cell) {
            bool solid = false;
            meadow.layout.query_rect(cells(cell % columns, cell / columns), Filter::with<Solid>(),
                                     [&](Instance) { solid = true; });
            wrong += meadow.grid().blocked({cell % columns, cell / columns}) != solid;
        }
        CHECK(wrong == 0);
    }
}
