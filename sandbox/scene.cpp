#include "scene.hpp"

#include <spdlog/fmt/fmt.h>
#include <spdlog/fmt/ranges.h>

#include <stdexcept>

namespace sandbox {

const std::vector<SceneDef>& scenes() {
    static const std::vector<SceneDef> all = [] {
        std::vector<SceneDef> list = game_scenes();
        list.insert(list.end(),
                    {interface_scene(), lights_scene(), collision_cells_scene(), render_cells_scene(),
                     parallax_scene(), boxes_scene(), bunnymark_scene(), showcase_scene()});
        return list;
    }();
    return all;
}

const SceneDef& find_scene(std::string_view name) {
    std::vector<std::string_view> names;
    for (const SceneDef& scene : scenes()) {
        if (scene.name == name) return scene;
        names.push_back(scene.name);
    }
    throw std::invalid_argument(
        fmt::format("unknown scene \"{}\"; the scenes are {}", name, fmt::join(names, ", ")));
}

const std::vector<SettingDef>& common_settings() {
    static const std::vector<SettingDef> all{
        {"cells", "on", "off: brute force, with neither kind of cell"},
        {"debug", "off", "on or shapes: start with the debug overlay"},
        {"menu", "off", "on: start in the scene menu"},
        {"hud", "auto", "on or off: key help and counters; auto has no counters in a game or when headless"},
    };
    return all;
}

const std::vector<SettingDef>& exhibit_settings() {
    static const std::vector<SettingDef> all{
        {"zoom", "in", "out: start zoomed out"},
        {"grid", "off", "collision or render: draw the cells of that kind"},
        {"view", "on", "off: no rectangle around the unzoomed view"},
        {"steer", "none", "left, right, up or down: hold that key"},
    };
    return all;
}

}  // namespace sandbox
