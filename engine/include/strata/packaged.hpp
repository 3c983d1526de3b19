/// @file
/// Telling a game that players have from the one that its author builds.
#pragma once

namespace strata {

/// Whether this is the program that `strata_package` made for players. It is false in every other build of
/// the same project. Keep it out of the game's logic, or a player's replay will not play in your own build.
bool is_packaged();

}  // namespace strata
