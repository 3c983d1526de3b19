// For each goal and span that is in demand, the next move from every node. Regions that cannot reach the goal
// flow to their nodes nearest to it.
#pragma once

#include "navigation/route.hpp"

#include <map>

namespace strata::detail {

class FlowFields {
public:
    // Queues the field if it is out of date.
    FlowStep ask(ObstacleMap& obstacles, const NodeMapping& gauge, const PathQuery& trip);
    // `search` is scratch.
    void prepare(ObstacleMap& obstacles, const NodeMapping& gauge, Vec2 goal, AStar& search);
    std::size_t size() const { return fields_.size(); }

    // Call when the grid has moved by so many cells. The fields stay where they are in the world.
    void scroll(const CostGrid& ground, glm::ivec2 by);

    // Call once a tick. Frees the fields that nobody asks for.
    void age();
    // Takes from `allowance` until it runs out or no field waits.
    void work(ObstacleMap& obstacles, int& allowance);

    void transfer(Archive& archive, const CostGrid& ground);

private:
    using Key = std::array<int, 5>;  // the span and the NavGoal

    struct Field {
        int span = 1;
        NavGoal goal{};
        std::vector<std::uint8_t> moves{};     // see AStar::moves; empty until it is first made
        std::uint64_t fingerprint = 0;         // of the grid that they were made for
        std::optional<std::uint64_t> place{};  // in the queue
        int idle_ticks = 0;
        std::optional<std::uint64_t> digest{};  // of the moves, once they have been hashed

        bool fits(const ObstacleMap& obstacles) const {
            return !moves.empty() && fingerprint == obstacles.fingerprint();
        }
    };

    Field& demand(const NodeMapping& gauge, Vec2 goal);
    static Key key_of(const Field& field);
    static void start(AStar& search, ObstacleMap& obstacles, const Field& field);
    static FlowStep follow(const Field& field, ObstacleMap& obstacles, const NodeMapping& gauge,
                           const PathQuery& trip, const Reachability& reachability);
    bool start_next(ObstacleMap& obstacles);

    std::map<Key, Field> fields_;
    std::uint64_t next_place_ = 0;
    AStar search_;
    Key searched_{};  // while the search is active: its field, and the grid that it began on
    std::uint64_t searched_fingerprint_ = 0;
    glm::ivec2 moved_in_search_{};  // the cells by which the grid has moved since
};

}  // namespace strata::detail
