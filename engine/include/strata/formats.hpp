/// @file
/// The add-on `strata::formats`: files as editors save them.
#pragma once

#include <strata/formats/game_options.hpp>
#include <strata/formats/level.hpp>
#include <strata/formats/options_menu.hpp>
#include <strata/formats/properties.hpp>
#include <strata/formats/save_header.hpp>
#include <strata/formats/saves.hpp>
#include <strata/formats/settings.hpp>
#include <strata/formats/sheet.hpp>
#include <strata/formats/world.hpp>
