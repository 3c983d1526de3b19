// Spawning for the loaders of levels.
#pragma once

#include <strata/function_ref.hpp>
#include <strata/instance.hpp>

#include <vector>

namespace strata::detail {

// As Layer::spawn, but `prepare` runs before the hooks of the type's components; except for those of
// `early`. `before_hook` runs again before each of the others.
Instance spawn_prepared(Layer layer, ObjectType type, Vec2 position, const ComponentType& early,
                        FunctionRef<void(Instance)> prepare, FunctionRef<void(Instance)> before_hook);

// The living instances of its layout that were spawned no earlier than one, which may be gone, in id order.
std::vector<Instance> instances_since(Layout layout, Instance first);

// Types are never undefined, so these number them for good.
std::size_t type_count(Engine& engine);
ObjectType type_at(Engine& engine, std::size_t number);

}  // namespace strata::detail
