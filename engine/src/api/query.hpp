#pragma once

#include "api/access.hpp"

namespace strata::detail {

// What every query starts with: a checked layout and filter, which stay put while callbacks run.
struct Query {
    template <class Self>
    Query(const Self& handle, const Filter& filter)
        : stage(Access::stage(handle)), world(stage.world), selector(Access::selector(stage, filter)),
          busy_(stage.simulation) {}

    Instance instance(InstanceKey key) const { return Access::instance(stage, key); }
    // A visitor of handles as a visitor of keys.
    auto keyed(FunctionRef<Visit(Instance)> fn) const {
        return [this, fn](InstanceKey key) { return fn(instance(key)); };
    }

    Stage& stage;
    World& world;
    const Selector selector;  // a copy, since a callback may assign to the game's filter

private:
    Simulation::Busy busy_;
};

}  // namespace strata::detail
