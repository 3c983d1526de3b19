#include "navigation/navigator.hpp"

#include "base/check.hpp"

namespace strata::detail {

void Navigator::attach(Layout layout) {
    if (std::exchange(layout_, layout) != layout) survey_.reset();
}

NavSurvey& Navigator::survey() {
    if (!layout_) fail(ErrorCode::invalid_argument, "a NavGrid must be on an instance to know of solids");
    if (survey_) {
        survey_->update();
    } else {
        survey_ = std::make_unique<NavSurvey>(layout_, state.ground);
    }
    return *survey_;
}

void Navigator::set_cost(const CellBlock& block, NavCost cost) {
    NavTerrain& costs = state.ground.costs;
    block.each([&](glm::ivec2 cell) { costs.costs[costs.node(cell)] = cost; });
    if (survey_) survey_->reprice(block);
}

void Navigator::work(Event<Path>& answers) {
    state.spent = 0;
    state.flows.age();
    if (state.paths.size() == 0 && state.flows.size() == 0) return;

    NavSurvey& current = survey();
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
