/// @file
/// What bodies cannot move through.
#pragma once

#include <strata/detail/visibility.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Makes a sprite or a tilemap stop bodies, bullets, sight and paths. Remove it to open a door.
struct Solid {};

/// Makes a sprite or a tilemap a floor that stops only a body which comes down on it from above.
struct JumpThrough {};

}  // namespace STRATA_ONE_PER_PROGRAM strata
