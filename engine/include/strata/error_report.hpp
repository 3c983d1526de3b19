/// @file
/// Telling a player, who has no console, what went wrong.
#pragma once

#include <string_view>

namespace strata {

/// Logs a UTF-8 message, adds it to `error.log` in the player's folder, and shows it in a dialog until the
/// player closes that. There is no dialog without a display, or if the latest App was headless.
///
/// The folder is the one that `player_folder` gave last. Before that, it is one of the package's name.
void report_error(std::string_view message) noexcept;

/// From now on, an exception that nothing catches goes to `report_error`, and the program ends with status 1.
/// A packaged game starts that way. Otherwise such an exception aborts the program, where a debugger sees it.
void report_uncaught_errors() noexcept;

}  // namespace strata
