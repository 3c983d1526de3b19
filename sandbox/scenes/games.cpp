// The games as scenes. Each is a folder in games/.
#include "scene.hpp"

namespace sandbox {

std::vector<SceneDef> game_scenes() {
    [[maybe_unused]] constexpr SettingDef autoplay{"autoplay", "0", "1: the game plays itself"};
    // As in {.name = "platformer", .summary = "...", .settings = {autoplay, save}, .start =
    // start_platformer}. A setting named "count" or "save" reaches the GameContext.
    return {};
}

}  // namespace sandbox
