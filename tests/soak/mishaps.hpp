// What a player's machine does to a running game.
#pragma once

#include "soak/rig.hpp"

#include <span>

namespace strata::soak {

struct Mishap {
    const char* name;
    // Makes it happen, and throws unless the game comes through. `turn` counts the times before.
    void (*inject)(Rig& rig, std::size_t turn);
};

std::span<const Mishap> mishaps();

// Has the renderer make its textures afresh for what is in view now.
void renew_textures(Rig& rig);

}  // namespace strata::soak
