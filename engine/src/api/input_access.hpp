// What lies behind an Input.
#pragma once

#include "api/access.hpp"

#include <strata/input.hpp>

namespace strata::detail {

inline InputQueue& queue_of(const Input& input, CallSite site = CallSite::current()) {
    return Access::engine_of(input, site).input();
}

inline InputRouter& router_of(const Input& input, CallSite site = CallSite::current()) {
    return Access::engine_of(input, site).router();
}

inline ActionMap& actions_of(const Input& input, CallSite site = CallSite::current()) {
    return Access::engine_of(input, site).actions();
}

inline ActionEntry& action_named(const Input& input, std::string_view name) {
    return actions_of(input).get(name, ActionEntry::Kind::action);
}

}  // namespace strata::detail
