// What is behind a NavGrid.
#pragma once

#include "navigation/flow_fields.hpp"
#include "navigation/path_queue.hpp"

namespace strata::detail {

// One of a layout's states.
struct PathAnswers : Event<Path> {
    using Event::Event;
};

// Everything that affects later ticks. A copy of it goes on exactly as the original does.
struct NavState {
    NavCosts ground;
    PathQueue paths{};
    FlowFields flows{};
    bool flows_first = false;  // alternates, so that even a budget of one node is shared
    int spent = 0;
};

class Navigator {
public:
    explicit Navigator(NavState from) : state(std::move(from)) {}

    Layout layout() const { return layout_; }
    void attach(Layout layout);
    // Up to date. Throws unless it is attached.
    ObstacleMap& obstacles();
    void set_cost(const CellBlock& block, NavCost cost);
    // To an area that lies so many whole cells from its present one.
    void move(const Rect& area, glm::ivec2 by);
    // One tick's share of the queued work.
    void work(Event<Path>& answers);

    NavState state;
    AStar scratch;  // for answers at once

private:
    Layout layout_;
    std::unique_ptr<ObstacleMap> obstacles_;  // made on first use
};

}  // namespace strata::detail
