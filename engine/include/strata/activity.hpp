/// @file
/// What a system's step says of a component.
#pragma once

namespace strata {

/// What a callback of Layout::each_busy has found.
enum class Activity {
    busy,  ///< There may be more to do.
    idle,  ///< It has changed nothing, and would change nothing next time either.
};

}  // namespace strata
