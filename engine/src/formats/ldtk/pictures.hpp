// The ways in which LDtk fits a picture to an entity or a level.
#pragma once

#include "formats/ldtk/project.hpp"
#include "formats/levels/level_builder.hpp"

#include <strata/nine_patch.hpp>

namespace strata::detail::ldtk {

// How an entity's tile fills its box.
struct EntityLook {
    explicit EntityLook(Json def);

    // Makes an instance show its image so.
    void fit(LevelBuilder& builder, Instance entity, Vec2 pivot) const;

    double opacity;
    std::string mode;
    Borders borders{};
};

// Adds a layer with the level's background image, if it has one.
void add_background(Project& project, Json level, Vec2 level_size, std::vector<LayerData>& layers);

// Registers the drawable that these may add.
void register_picture_saving(Engine& engine);

}  // namespace strata::detail::ldtk
