#pragma once

#include <strata/fwd.hpp>

namespace strata::detail {

// Registers what the level loaders put on instances. As an engine's state, it does so once.
struct LevelSaving {
    explicit LevelSaving(Engine& engine);
};

}  // namespace strata::detail
