#pragma once

#include "runtime/layout_state.hpp"

#include <string>

namespace strata::detail {

// What a subscription to collision events is known by in another process: its event, and the types, families
// and components of its filters.
std::string signature_of(const LayoutState& layout_state, const PairTracker& tracker);

}  // namespace strata::detail
