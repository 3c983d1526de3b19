/// @file
/// Each folder registers its own components and states. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/fwd.hpp>

namespace strata::detail {

void register_animation_saving(Engine& engine);
void register_drawables_saving(Engine& engine);
void register_particles_saving(Engine& engine);
void register_text_saving(Engine& engine);
void register_tilemap_saving(Engine& engine);
void register_behavior_saving(Engine& engine);
void register_navigation_saving(Engine& engine);

}  // namespace strata::detail
