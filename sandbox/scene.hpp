// What a scene is. Each is one file in scenes/, listed in scene.cpp.
#pragma once

#include "settings.hpp"

#include <strata/strata.hpp>

#include <string_view>
#include <vector>

namespace sandbox {

// What a scene is built from. The settings last only while it is built.
// The engine's input has a vector named "steer": the arrow keys, WASD and any gamepad.
struct SceneContext {
    strata::Engine& engine;
    const Settings& settings;
};

// What a scene hands to the Inspector.
struct Exhibit {
    strata::Layer layer;         // whose cells are switched and drawn
    strata::CellKind cells;      // the kind that the scene is about
    double overview_zoom = 0.2;  // how far zooming out goes
};

struct SceneDef {
    std::string_view name;
    std::string_view summary;
    std::vector<std::string_view> keys;  // its own, each with what it does
    std::vector<SettingDef> settings;
    Exhibit (*build)(const SceneContext& context);
};

const std::vector<SceneDef>& scenes();

// Throws std::invalid_argument, naming the scenes that there are.
const SceneDef& find_scene(std::string_view name);

// The settings that every scene takes besides its own.
const std::vector<SettingDef>& common_settings();

SceneDef boxes_scene();
SceneDef collision_cells_scene();
SceneDef parallax_scene();
SceneDef render_cells_scene();
SceneDef showcase_scene();

}  // namespace sandbox
