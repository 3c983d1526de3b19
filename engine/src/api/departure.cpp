#include "api/departure.hpp"

#include "api/death_subscription.hpp"

namespace strata::detail {

void remove_quietly(Layout layout, std::span<const Instance> instances) {
    LayoutState& layout_state = Access::layout_state(layout);
    for (const Instance instance : instances) {
        if (instance.alive()) layout_state.world.depart(Access::index_in(layout_state, instance));
    }
}

void outlast_hooks(Subscription subscription) {
    Access::owner(subscription)->listeners().find(Access::key(subscription))->made_in = {};
}

StateBag& engine_states_of(Layout layout) {
    return Access::owner(layout)->engine_state.states();
}

Subscription on_gone(Layout layout, const Filter& filter, std::function<void(Instance)> fn) {
    return listen_for_deaths(layout, filter, Departures::heard, std::move(fn));
}

}  // namespace strata::detail
