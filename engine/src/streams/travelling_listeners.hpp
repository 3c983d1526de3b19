// What becomes of the subscriptions that end with an instance when that travels. They follow it, but for
// those that a hook is going to make again.
#pragma once

#include "api/access.hpp"

#include <unordered_set>

namespace strata::detail {

// By their identities.
using Party = std::unordered_set<InstanceKey>;

Party party_of(std::span<const Instance> instances);

// Moves those that are a layout's own, once the instances have arrived.
void carry_listeners(LayoutState& from, LayoutState& to, std::span<const Instance> carried);
// Once a part has left. Returns those of `dropped` for which a subscription waits.
Party set_listeners_aside(EngineState& engine, const Party& kept, const Party& dropped);
// For instances that will not return as they were.
void end_listeners(EngineState& engine, const Party& forgotten);

}  // namespace strata::detail
