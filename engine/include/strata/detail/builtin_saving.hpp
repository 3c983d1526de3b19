/// @file
/// The engine's own components and states in saves. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/fwd.hpp>

namespace strata::detail {

/// Registers them all, once for each engine. A save may name any of them, so this is defined with the
/// behaviours, which can see them all. It is the one function that is called from a lower floor.
void register_builtin_saving(Engine& engine);

// Its parts, each defined in the folder that has the types.
void register_animation_saving(Engine& engine);
void register_behavior_saving(Engine& engine);
void register_graphics_saving(Engine& engine);
void register_navigation_saving(Engine& engine);
void register_particles_saving(Engine& engine);
void register_text_saving(Engine& engine);
void register_tilemap_saving(Engine& engine);

}  // namespace strata::detail
