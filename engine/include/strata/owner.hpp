/// @file
/// What timers, tweens and clips share.
#pragma once

#include <strata/layout.hpp>

namespace strata {

/// As a number of repeats: without end.
inline constexpr int forever = -1;

/// Options for `then` and `on_value`.
///
/// A callback cannot be saved, so a layout refuses to be saved while one of these waits. That is not so if it
/// is cosmetic, or if its timer or tween has a tag by which the game attaches it again after loading.
struct CallbackOptions {
    bool cosmetic = false;  ///< Whether the game can do without it, so that a save may leave it out.
};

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
