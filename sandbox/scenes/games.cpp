// The games as scenes. Each is a folder in games/.
#include "scene.hpp"

namespace sandbox {

std::vector<SceneDef> game_scenes() {
    constexpr SettingDef autoplay{"autoplay", "0", "1: the game plays itself"};
    // As in {.name = "platformer", .summary = "...", .settings = {autoplay, save}, .start =
    // start_platformer}. A setting named "count" or "save" reaches the GameContext.
    return {
        {.name = "platformer",
         .summary = "Foxfire: run and jump through a valley of over 100,000 pieces of scenery",
         .settings = {autoplay, {"save", "auto", "The save file; auto: in the player's folder; empty: none"}},
         .start = start_platformer},
        {.name = "survivors",
         .summary = "Live until dawn against a horde that grows to 5,000",
         .settings = {autoplay, {"count", "0", "Holds this many enemies and as many bullets; 0: waves"}},
         .start = start_survivors},
        {.name = "tactics",
         .summary = "Command an army, build walls and turrets, and burn the goblins' camps",
         .settings = {autoplay, {"count", "500", "The troops that the player starts with, up to 2000"}},
         .start = start_tactics},
    };
}

}  // namespace sandbox
