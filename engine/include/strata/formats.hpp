/// @file
/// The add-on `strata::formats`: files as editors save them.
#pragma once

#include <strata/formats/level.hpp>
#include <strata/formats/properties.hpp>
#include <strata/formats/saves.hpp>
#include <strata/formats/settings.hpp>
#include <strata/formats/sheet.hpp>
