// The games, and the little that the soak must know of each.
#pragma once

#include "games/game.hpp"

#include <span>

namespace strata::soak {

struct Title {
    const char* name;
    std::unique_ptr<sandbox::Game> (*start)(const sandbox::GameContext& context);
    // The pilots seldom lose. This is called before each tick until the game says that this one has.
    // It is null for a game that cannot be lost.
    void (*doom)(Layout layout);
    bool saves = false;
    std::size_t count = 0;   // see GameContext
    bool endless = false;    // whether one level goes on through all the rounds
    bool has_slots = false;  // whether it has a title screen, save slots and menus of its own
};

std::span<const Title> titles();

}  // namespace strata::soak
