// The games as scenes. Each is a folder in games/.
#include "games/tactics/rules.hpp"
#include "scene.hpp"

namespace sandbox {

std::vector<SceneDef> game_scenes() {
    constexpr SettingDef autoplay{"autoplay", "0", "1: the game plays itself"};
    // A setting named "count" or "save" reaches the GameContext.
    return {
        {.name = "platformer",
         .summary = "Run a fox through 100,000 pieces of scenery",
         .settings = {autoplay, {"save", "auto", "The save file; auto: in the player's folder; empty: none"}},
         .start = start_platformer},
        {.name = "survivors",
         .summary = "Live until dawn against a horde that grows to 5,000",
         .settings = {autoplay,
                      {"count", "0", "Holds this many enemies and as many bullets; 0: waves", 100'000}},
         .start = start_survivors},
        {.name = "tactics",
         .summary = "Command an army, build walls, and burn the goblins' camps",
         .settings = {autoplay,
                      {"count", "500", "The troops that the player starts with", tactics::largest_army}},
         .start = start_tactics},
    };
}

}  // namespace sandbox
