// Spawning for the loaders of levels.
#pragma once

#include <strata/function_ref.hpp>
#include <strata/instance.hpp>

namespace strata::detail {

// As Layer::spawn, but `prepare` runs before the hooks of the type's components; except for those of
// `early`. `before_hook` runs again before each of the others.
Instance spawn_prepared(Layer layer, ObjectType type, Vec2 position, const ComponentType& early,
                        FunctionRef<void(Instance)> prepare, FunctionRef<void(Instance)> before_hook);

}  // namespace strata::detail
