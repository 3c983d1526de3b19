// The games, and the little that the soak must know of each.
#pragma once

#include "games/game.hpp"

#include <span>

namespace strata::soak {

struct Title {
    const char* name;
    std::unique_ptr<sandbox::Game> (*start)(const sandbox::GameContext& context);
    // The pilots seldom lose. This is called before each tick until the game says that this one has.
    void (*doom)(Layout layout);
    bool saves = false;
};

std::span<const Title> titles();

}  // namespace strata::soak
