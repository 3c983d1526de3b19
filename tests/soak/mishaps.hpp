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

// Draws a frame that is busier than any game's. The renderer's buffers and SDL's keep the size of their
// busiest frame, and with few frames drawn, a game might set a new record at any time.
void draw_a_crowd(Rig& rig);
// Has the renderer make its textures afresh for what is in view now.
void renew_textures(Rig& rig);

// Art that nothing uses, such as the glyphs for an earlier size of the window, waits within a budget and is
// no leak.
void crowd_out_unused_art(Rig& rig);

}  // namespace strata::soak
