// What a scene is: a game, or an exhibit, which is a file or a folder in scenes/. scene.cpp lists them.
#pragma once

#include "games/game.hpp"
#include "settings.hpp"

#include <strata/strata.hpp>

#include <string>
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
    // A line that is written over each frame, and so may tell of things that differ from run to run.
    std::string (*caption)(strata::Layout layout) = nullptr;
};

struct SceneDef {
    std::string_view name;
    std::string_view summary;
    std::vector<std::string_view> keys{};  // an exhibit's own, each with what it does
    std::vector<SettingDef> settings;
    // It has one of these two.
    Exhibit (*build)(const SceneContext& context) = nullptr;
    std::unique_ptr<Game> (*start)(const GameContext& context) = nullptr;
};

const std::vector<SceneDef>& scenes();

// Throws std::invalid_argument, naming the scenes that there are.
const SceneDef& find_scene(std::string_view name);

// The settings that every scene takes besides its own, and those that every exhibit takes.
const std::vector<SettingDef>& common_settings();
const std::vector<SettingDef>& exhibit_settings();

std::vector<SceneDef> game_scenes();
SceneDef boxes_scene();
SceneDef bunnymark_scene();
SceneDef collision_cells_scene();
SceneDef interface_scene();
SceneDef lights_scene();
SceneDef parallax_scene();
SceneDef render_cells_scene();
SceneDef showcase_scene();

}  // namespace sandbox
