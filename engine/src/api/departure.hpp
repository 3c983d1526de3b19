// Instances that leave a layout without having died, as those of a part or of a level that is taken out.
#pragma once

#include <strata/layout.hpp>

#include <span>

namespace strata::detail {

// As Instance::destroy for each that is alive, but `on_destroyed` does not fire for them or their children.
void remove_quietly(Layout layout, std::span<const Instance> instances);

// Has a subscription go along with its instance, even if it was made by a hook that runs again there.
void outlast_hooks(Subscription subscription);
// Those of the engine that a layout is, or was, in. The layout is not null.
StateBag& engine_states_of(Layout layout);

// As Layout::on_destroyed, and for those too.
Subscription on_gone(Layout layout, const Filter& filter, std::function<void(Instance)> fn);

}  // namespace strata::detail
