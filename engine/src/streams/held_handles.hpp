// The handles to instances that a game's components and states hold, in any layout of an engine.
//
// A registered one shows them through its fields. One that lists no fields is searched for the bytes of a
// handle, as a conservative collector would, which finds all but those in memory of their own.
#pragma once

#include "api/access.hpp"

#include <unordered_map>

namespace strata::detail {

// What has taken the place of each instance that went away.
using Successors = std::unordered_map<Instance, Instance>;

inline void redirect(Instance& handle, const Successors& successors) {
    if (const auto found = successors.find(handle); found != successors.end()) handle = found->second;
}

// Calls fn(offset, handle) for each handle into a layout that lies within an object.
void each_embedded_handle(const void* object, std::size_t size, const LayoutState& layout,
                          FunctionRef<void(std::size_t, Instance)> fn);
void write_embedded_handle(void* object, std::size_t offset, Instance handle);

// The handles that matter lead, or once led, into `layout`. The first may give others too.
void each_held_handle(LayoutState& layout, FunctionRef<void(Instance)> fn);
void redirect_held_handles(LayoutState& layout, const Successors& successors);

}  // namespace strata::detail
