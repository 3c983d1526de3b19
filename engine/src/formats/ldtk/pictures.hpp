// The ways in which LDtk fits a picture to an entity or a level.
#pragma once

#include "formats/ldtk/project.hpp"
#include "formats/levels/level_builder.hpp"

namespace strata::detail::ldtk {

// Makes an instance show its image as the entity's "tileRenderMode" says.
void fit_entity_picture(const Project& project, Instance entity, Json def, Vec2 pivot);

// Adds a layer with the level's background image, if it has one.
void add_background(Project& project, LevelBuilder& builder, Json level, Vec2 level_size);

// Registers the drawable that these may add.
void register_picture_saving(Engine& engine);

}  // namespace strata::detail::ldtk
