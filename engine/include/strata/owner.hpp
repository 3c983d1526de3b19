/// @file
/// What timers, tweens and clips share.
#pragma once

#include <strata/layout.hpp>

namespace strata {

/// As a number of repeats: without end.
inline constexpr int forever = -1;

/// What a timer or a tween belongs to and ends with. An instance or a layout converts to it.
struct Owner {
    /// An instance. Throws `stale_handle` if it is null or gone.
    Owner(Instance owner);
    /// A layout.
    Owner(Layout owner) : layout(owner) {}

    Layout layout;      ///< Whose time it follows.
    Instance instance;  ///< Null if the layout itself is the owner.
};

}  // namespace strata
