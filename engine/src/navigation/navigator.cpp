#include "navigation/navigator.hpp"

#include "base/check.hpp"

namespace strata::detail {

void Navigator::attach(Layout layout) {
    if (std::exchange(layout_, layout) != layout) obstacles_.reset();
}

ObstacleMap& Navigator::obstacles() {
    if (!layout_) fail(ErrorCode::invalid_argument, "a NavGrid must be on an instance to know of solids");
    if (obstacles_) {
        obstacles_->update();
    } else {
        obstacles_ = std::make_unique<ObstacleMap>(layout_, state.ground);
    }
    return *obstacles_;
}

void Navigator::set_cost(const CellBlock& block, NavCost cost) {
    CostGrid& costs = state.ground.costs;
    block.each([&](glm::ivec2 cell) { costs.set(cell, cost); });
    if (obstacles_) obstacles_->reprice(block);
}

void Navigator::move(const Rect& area, glm::ivec2 by) {
    NavCosts& ground = state.ground;
    state.paths.note_move(ground.def.area.min);
    ground.def.area = area;
    ++ground.move_count;
    ground.costs.scroll(by);
    state.flows.scroll(ground.costs, by);
    if (obstacles_) obstacles_->scroll(by);
}

void Navigator::work(Event<Path>& answers) {
    state.spent = 0;
    state.flows.age();
    if (state.paths.size() == 0 && state.flows.size() == 0) return;

    ObstacleMap& current = obstacles();
    const auto spend = [&](bool on_flows, int share) {
        int left = share;
        if (on_flows) {
            state.flows.work(current, left);
        } else {
            state.paths.work(current, state.ground, left, answers);
        }
        state.spent += share - left;
    };
    // Each may use what the other leaves.
    const int budget = state.ground.def.budget;
    spend(state.flows_first, budget / 2);
    spend(!state.flows_first, budget - state.spent);
    spend(state.flows_first, budget - state.spent);
    state.flows_first = !state.flows_first;
}

}  // namespace strata::detail
