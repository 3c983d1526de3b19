// What a change costs a navigation grid, and paths through a maze against Boost.Graph.
#include "corpus/grid_map.hpp"
#include "race.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <numbers>

namespace bench {
namespace {

using namespace strata;
using namespace corpus;

constexpr int maze_side = 512;
constexpr int room_pitch = 33;  // a corridor of 32 cells and a wall
constexpr int trips_per_turn = 40;

// A depth-first maze: one way leads from any room to any other.
GridMap make_maze() {
    GridMap map{glm::ivec2(maze_side), std::vector(maze_side, std::string(maze_side, '@'))};
    const auto carve = [&](glm::ivec2 a, glm::ivec2 b) {
        const glm::ivec2 first = glm::min(a, b) * room_pitch + 1;
        const glm::ivec2 end = glm::min((glm::max(a, b) + 1) * room_pitch, maze_side);
        for (int y = first.y; y < end.y; ++y) {
            std::fill_n(map.rows[static_cast<std::size_t>(y)].begin() + first.x, end.x - first.x, '.');
        }
    };
    std::uint64_t dice = 1;
    for (std::vector<glm::ivec2> trail{{0, 0}}; !trail.empty();) {
        std::vector<glm::ivec2> choices;
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
            const glm::ivec2 corner = (trail.back() + step) * room_pitch + 1;
            const bool inside = std::min(corner.x, corner.y) > 0 && std::max(corner.x, corner.y) < maze_side;
            if (inside && !map.free(corner.x, corner.y)) choices.push_back(trail.back() + step);
        }
        if (choices.empty()) {
            trail.pop_back();
            continue;
        }
        dice = mix(dice, 1);
        carve(trail.back(), choices[dice % choices.size()]);
        trail.push_back(choices[dice % choices.size()]);
    }
    return map;
}

std::vector<Scenario> random_trips(const GridMap& map) {
    std::uint64_t dice = 2;
    const auto free_cell = [&] {
        for (;;) {
            dice = mix(dice, 1);
            const glm::ivec2 cell(dice % maze_side, dice / maze_side % maze_side);
            if (map.free(cell.x, cell.y)) return cell;
        }
    };
    std::vector<Scenario> trips(trips_per_turn);
    for (Scenario& trip : trips) trip = {free_cell(), free_cell()};
    return trips;
}

std::uint64_t length_digest(double cells) {
    return static_cast<std::uint64_t>(std::llround(cells * 1000));
}

// A wall as wide as a corridor jumps from place to place, so regions part and join. Each step then asks what
// can be reached, which needs the cells and the regions, and finds a short path.
class MovingWall {
public:
    explicit MovingWall(bool rebuild) : rebuild_(rebuild) {}

    std::uint64_t step() {
        dice_ = mix(dice_, 1);
        const glm::ivec2 room(dice_ % 15, dice_ / 15 % 15);
        const glm::ivec2 center = room * room_pitch + 17;
        wall_.set_position(Vec2(center) * MapLayout::cell + Vec2(0, MapLayout::cell / 2));
        if (rebuild_) maze_.new_grid();
        const NavGrid& grid = maze_.grid();
        const bool reachable = grid.reachable(grid.cell_center({1, 1}), grid.cell_center({250, 250}));
        const Path path = maze_.path({center + 2, center + 8}, false);
        return mix(mix(grid.fingerprint(), reachable), length_digest(path.length()));
    }

private:
    bool rebuild_;
    MapLayout maze_{make_maze()};
    Instance wall_ = maze_.layer.spawn(
        maze_.engine.define({.name = "wall", .size = Vec2(32, 1) * MapLayout::cell, .components = {Solid{}}}),
        {});
    std::uint64_t dice_ = 3;
};

// The whole public call, smoothing included.
class StrataPaths {
public:
    StrataPaths(const GridMap& map, std::vector<Scenario> trips) : layout_(map), trips_(std::move(trips)) {
        layout_.path(trips_[0], true);  // so that its memory is counted
    }

    std::uint64_t step() {
        return length_digest(layout_.path(trips_[next_++ % trips_.size()], true).cost / MapLayout::cell);
    }

private:
    MapLayout layout_;
    std::vector<Scenario> trips_;
    std::size_t next_ = 0;
};

// Boost's most compact graph, built beforehand, with its maps kept between searches, the same estimate, and
// the usual exception to stop at the goal.
class BoostPaths {
public:
    BoostPaths(const GridMap& map, std::vector<Scenario> trips)
        : columns_(static_cast<Vertex>(map.size.x)), trips_(std::move(trips)) {
        std::vector<std::pair<Vertex, Vertex>> edges;
        std::vector<Edge> lengths;
        for (int y = 0; y < map.size.y; ++y) {
            for (int x = 0; x < map.size.x; ++x) {
                for (int near = 0; near < 9; ++near) {
                    const glm::ivec2 to(x + near % 3 - 1, y + near / 3 - 1);
                    if (near == 4 || !map.free(x, y) || !map.free(to.x, to.y)) continue;
                    if (!map.free(to.x, y) || !map.free(x, to.y)) continue;
                    edges.emplace_back(vertex({x, y}), vertex(to));
                    lengths.push_back({near % 2 == 0 ? std::numbers::sqrt2 : 1});
                }
            }
        }
        const Vertex count = vertex({0, map.size.y});
        graph_ = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), lengths.begin(), count);
        parents_.resize(count);
        distances_.resize(count);
        ranks_.resize(count);
        colors_.resize(count);
    }

    std::uint64_t step() {
        const Scenario& trip = trips_[next_++ % trips_.size()];
        const auto octile = [this, &trip](Vertex at) {
            const int x = std::abs(static_cast<int>(at % columns_) - trip.goal.x);
            const int y = std::abs(static_cast<int>(at / columns_) - trip.goal.y);
            return std::max(x, y) + (std::numbers::sqrt2 - 1) * std::min(x, y);
        };
        const Vertex goal = vertex(trip.goal);
        try {
            boost::astar_search(graph_, vertex(trip.start), octile,
                                boost::weight_map(get(&Edge::length, graph_))
                                    .predecessor_map(parents_.data())
                                    .distance_map(distances_.data())
                                    .rank_map(ranks_.data())
                                    .color_map(colors_.data())
                                    .visitor(StopAt(goal)));
        } catch (const Arrived&) {
            return length_digest(distances_[goal]);
        }
        return 0;
    }

private:
    using Vertex = std::uint32_t;
    struct Edge {
        double length;
    };
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge,
                                                     boost::no_property, Vertex, Vertex>;
    struct Arrived {};
    struct StopAt : boost::default_astar_visitor {
        explicit StopAt(Vertex at) : goal(at) {}
        void examine_vertex(Vertex at, const Graph& /*graph*/) const {
            if (at == goal) throw Arrived();
        }
        Vertex goal;
    };

    Vertex vertex(glm::ivec2 cell) const {
        return static_cast<Vertex>(cell.y) * columns_ + static_cast<Vertex>(cell.x);
    }

    Vertex columns_;
    std::vector<Scenario> trips_;
    std::size_t next_ = 0;
    Graph graph_;
    std::vector<Vertex> parents_;
    std::vector<double> distances_;
    std::vector<double> ranks_;
    std::vector<boost::default_color_type> colors_;
};

std::vector<Contender> searchers(const GridMap& map, const std::vector<Scenario>& trips) {
    return {contender<StrataPaths>("Strata", map, trips),
            contender<BoostPaths>("Boost.Graph astar_search", map, trips)};
}

std::vector<Contender> changes() {
    return {contender<MovingWall>("Updating the grid", false),
            contender<MovingWall>("Building it anew", true)};
}

std::vector<Contender> own_maze() {
    const GridMap maze = make_maze();
    return searchers(maze, random_trips(maze));
}

constexpr const char* published_maze_file = CORPUS "/paths/maze512-32-9.map";

// Its scenarios are sorted by length, so these are spread over all lengths.
std::vector<Contender> published_maze() {
    const std::vector<Scenario> all = read_scenarios(std::string(published_maze_file) + ".scen");
    std::vector<Scenario> trips;
    trips.reserve(trips_per_turn);
    for (std::size_t at = 0; at < trips_per_turn; ++at) {
        trips.push_back(all.at((2 * at + 1) * all.size() / (2 * std::size_t{trips_per_turn})));
    }
    return searchers(read_map(published_maze_file), trips);
}

const bool added_changes = add_race({"Navigation: one solid moves", changes, 6, 20});
const bool added_maze = add_race({"Navigation: path in a maze", own_maze, 4, trips_per_turn});
const bool added_published =
    std::filesystem::exists(published_maze_file) &&
    add_race({"Navigation: path in maze512-32-9", published_maze, 4, trips_per_turn});

}  // namespace
}  // namespace bench
