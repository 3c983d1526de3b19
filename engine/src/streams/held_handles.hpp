// The handles to instances that components and states hold, in any layout of an engine.
//
// A registered one shows them through its fields. One that lists no fields is searched for the bytes of a
// handle, as a conservative collector would, which finds all but those in memory of their own.
#pragma once

#include "api/access.hpp"

#include <unordered_map>

namespace strata::detail {

// What is to take the place of each of some handles.
using Replacements = std::unordered_map<Instance, Instance>;

// Calls fn(handle) for what may be a handle within an object. It must not use one that it does not know.
void each_embedded_handle(void* object, std::size_t size, const EngineState& engine,
                          FunctionRef<void(Instance&)> fn);

// These two go through the game's own components and states. The first may give what is no handle, too.
void each_held_handle(LayoutState& layout, FunctionRef<void(Instance)> fn);
void replace_held_handles(LayoutState& layout, const Replacements& replacements);

// Has the engine's own behaviours, widgets and sequences in a layout take some instances for destroyed, since
// they have been carried off.
void let_go_of(LayoutState& layout, std::span<const Instance> instances);

}  // namespace strata::detail
