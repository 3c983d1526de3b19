#pragma once

#include "games/tactics/battle.hpp"

namespace sandbox::tactics {

// Plays the battle with the mouse and the keys. It reads the layout and never changes it.
void add_pilot(const Battle& battle);

}  // namespace sandbox::tactics
