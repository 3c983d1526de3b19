// The open world's assets and state, and the parts of the game that act on them.
//
// Each `run_...` subscribes one part's rules to a layout, whether that is new or has been loaded.
#pragma once

#include "games/kit/style.hpp"
#include "games/open_world/land.hpp"

namespace sandbox::wilds {

using namespace strata;

inline constexpr const char* land_name = "wilds";
inline constexpr const char* move_action = "wilds.move";
inline constexpr const char* strike_action = "wilds.strike";
inline constexpr const char* dig_action = "wilds.dig";
inline constexpr const char* plank_action = "wilds.plank";
inline constexpr const char* fire_action = "wilds.fire";
inline constexpr const char* borders_action = "wilds.borders";
inline constexpr int fire_wood = 2, fire_stone = 1;  // what a campfire takes

// One of the engine's states.
struct Assets {
    Image picture(std::string_view clip) const { return clips.clip(clip).frames.front().image; }

    ClipSet clips;
    std::array<Tileset, ground_count> tilesets;
    std::array<ObjectType, ground_count> grounds;
    std::array<std::vector<ObjectType>, kind_names.size()> kinds;  // a type for each picture
    std::vector<ObjectType> shadows;                               // from small to large
    ObjectType hero, dog, rabbit, stump, campfire, prop;
    Family trees, boulders, crates, coins, sheep;
    Family bodies;  // all that stands on the ground
    Sound chop, crack, dig, coin, bleat;
    Music music;
};

// The layout's one saved state.
struct Journey {
    Instance hero, dog;
    Instance chips;  // the one emitter for all bursts
    int wood = 6, stone = 3, coins = 0;
    int changes = 0;  // how many times the player has changed the land
    double walked = 0;

    void fields(Archive& archive) {
        archive("hero", hero);
        archive("dog", dog);
        archive("chips", chips);
        archive("wood", wood);
        archive("stone", stone);
        archive("coins", coins);
        archive("changes", changes);
        archive("walked", walked);
    }
};

// On a tree or a boulder that has been struck.
struct Damage {
    int blows = 0;
};

// On an animal that wanders.
struct Roamer {
    double wait = 0;  // seconds until it changes its mind
};

// Shows the Journey and the stream.
struct Hud : Drawable {
    void draw(Canvas& canvas) const override;
    void fields(Archive& /*archive*/) {}
};

// The outline and the name of a part.
struct Border : Drawable {
    void draw(Canvas& canvas) const override;
    void fields(Archive& /*archive*/) {}
};

// A state of the layout that is not saved, since it tells of the save.
struct Gauge {
    std::size_t snapshot_bytes = 0;
};

// assets.cpp
const Assets& load_assets(const GameContext& context);
inline const Assets& assets_of(Layout layout) {
    return layout.engine().state<Assets>();
}

// parts.cpp
void define_land(Engine& engine);
// Spawns something with a shadow at its foot.
Instance add_body(Layout layout, ObjectType type, Vec2 position);
// These are for the spots of placed parts.
bool covers(Layout layout, Ground ground, glm::ivec2 spot);
void set_cover(Layout layout, Ground ground, glm::ivec2 spot, bool covered);

// hero.cpp
void add_hero(Layout layout);
void run_hero(Layout layout);
// Plays the clip that suits her. A swing of her axe is played to its end.
void pose_hero(Instance hero, bool starts_work);
Instance add_light(Instance bearer, const LightDef& def);

// work.cpp: what the hero does to the land.
void add_campfire(Layout layout, Vec2 position);
void run_work(Layout layout);
// The spot that she would dig or build on.
glm::ivec2 aim_of(Instance hero);

// animals.cpp
void add_dog(Layout layout);
void release_rabbits(const Part& part);
void remove_rabbits(const Part& part);
void wake_sheep(Instance sheep);
void run_animals(Layout layout);

// hud.cpp
void add_hud(Layout layout);
void run_hud(Layout layout);

// pilot.cpp: plays the game through its input. After `most_changes` it only walks, unless that is 0.
void run_pilot(Layout layout, std::size_t most_changes);

}  // namespace sandbox::wilds
