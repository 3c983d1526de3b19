// The games as scenes. Each is a folder in games/.
#include "games/tactics/rules.hpp"
#include "scene.hpp"

namespace sandbox {

std::vector<SceneDef> game_scenes() {
    constexpr SettingDef autoplay{"autoplay", "0", "1: the game plays itself"};
    constexpr SettingDef save{"save", "auto", "The save file; auto: in the player's folder; empty: none"};
    // A setting named "count", "save" or "options" reaches the GameContext.
    return {
        {.name = "platformer",
         .summary = "Run a fox through 100,000 pieces of scenery",
         .settings = {autoplay, save},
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
        {.name = "open-world",
         .summary = "Roam an endless land that remembers what you change",
         .settings = {autoplay,
                      save,
                      {"count", "0", "Autoplay changes this many things and then only walks; 0: no limit",
                       1'000'000}},
         .start = start_open_world},
        {.name = "adventure",
         .summary = "Take a sword into the barrow, and relight the lighthouse",
         .settings = {autoplay,
                      {"save", "auto",
                       "What the slots are named after; auto: in the player's folder; empty: none"},
                      {"options", "auto", "The settings file; auto: in the player's folder; empty: none"}},
         .start = start_adventure},
    };
}

}  // namespace sandbox
