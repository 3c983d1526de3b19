#pragma once

#include "api/access.hpp"

namespace strata::detail {

inline Subscription listen_for_deaths(Layout layout, const Filter& filter, Departures departures,
                                      std::function<void(Instance)> fn) {
    LayoutState& layout_state = Access::layout_state(layout);
    require_callback(fn);
    auto on_key = [fn = std::move(fn)](LayoutState& home, InstanceKey key) {
        fn(Access::instance(home, key));
    };
    const Listener& listener = layout_state.events.on_destroyed(layout_state.engine_state.listeners(),
                                                                Access::selector(layout_state, filter),
                                                                departures, std::move(on_key));
    return Access::subscription(layout_state, listener, topic_of("destroyed"));
}

}  // namespace strata::detail
