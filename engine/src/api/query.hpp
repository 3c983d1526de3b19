#pragma once

#include "api/access.hpp"

namespace strata::detail {

// What every query starts with: a checked layout and filter, which stay put while callbacks run.
struct Query {
    template <class Self>
    Query(const Self& handle, const Filter& filter, CallSite site = CallSite::current())
        : layout_state(Access::layout_state(handle, site)), world(layout_state.world),
          selector(Access::selector(layout_state, filter, site)), busy_(layout_state.engine_state) {}

    Instance instance(InstanceKey key) const { return Access::instance(layout_state, key); }
    // A visitor of handles as a visitor of keys.
    auto keyed(FunctionRef<Visit(Instance)> fn) const {
        return [this, fn](InstanceKey key) { return fn(instance(key)); };
    }

    LayoutState& layout_state;
    World& world;
    const Selector selector;  // a copy, since a callback may assign to the game's filter

private:
    EngineState::Busy busy_;
};

}  // namespace strata::detail
