/// @file
/// Crates, and other things that give way to whoever walks into them.
#pragma once

#include <strata/fwd.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Makes a Solid that a Platformer or a TopDown pushes by walking into it. Adding it adds Solid too. Walls
/// stop it, and moving solids push it. For one that also falls, add `Platformer{.read_input = false}`.
struct Pushable {
    double max_speed = 120;  ///< Pixels a second at which one body can push it. At 0 it stays put.
    bool pushes = true;      ///< Whether it passes the push on to the next crate in a row.

    bool crushed = false;  ///< Whether solids leave it no room. It then stays where it is.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
