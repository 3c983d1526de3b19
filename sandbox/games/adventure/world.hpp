// The adventure's assets and components, and the parts of the game that act on them. menus.hpp has what lies
// over them.
//
// The island and each room of the barrow is a layout, called a place. The hero is carried from one to the
// next, with all that he owns. Each `run_...` subscribes one part's rules to a place, new or loaded.
#pragma once

#include "games/kit/style.hpp"

#include <set>

namespace sandbox::adventure {

using namespace strata;

inline constexpr const char* move_action = "adventure.move";
inline constexpr const char* sword_action = "adventure.sword";
inline constexpr const char* use_action = "adventure.use";
inline constexpr const char* bag_action = "adventure.bag";
inline constexpr const char* skip_action = "adventure.skip";

// As the doors name it. A room has the name of its level.
inline constexpr const char* island_name = "overworld";
inline constexpr double zoom = 2;

// One of the engine's states.
struct Assets {
    Image icon(std::string_view name) const { return icons.clip(name).frames.front().image; }

    std::filesystem::path folder;
    ClipSet sprites, icons;
    ObjectType hero, slime, bat, skeleton, warden, orb;
    ObjectType person, door, chest, lock, gate, crate, plate, pot, pickup, altar, lighthouse;
    ObjectType sprite;  // shows a clip, and does nothing else
    ObjectType marker;  // carries a light, particles or the like
    Family enemies, breakables;
    Audio* audio = nullptr;
    std::map<std::string, Sound, std::less<>> sounds;
    Music island_music, barrow_music, warden_music;
};

struct Hero {
    int count(const std::string& item) const { return bag.contains(item) ? bag.at(item) : 0; }
    bool has_done(const std::string& deed) const { return deeds.contains(deed); }

    std::map<std::string, int> bag;
    std::set<std::string> deeds;  // what the story remembers
    Vec2 entrance{};              // where he came into this place, and goes on after a fall
    Instance prize;               // what he is holding up
    double play_time = 0;
};

// The hero's is in half hearts, and an enemy's in blows.
struct Health {
    int points = 1;
    int most = 1;
};

struct Enemy {
    double sight = 100;  // how near the hero may come before it hunts him
    bool hunts = false;
};

struct Warden {
    bool awake = false;
    int attacks = 0;
};

// Using it starts a scene, in which it has the role "it".
struct Usable {
    std::string scene;
};

struct Pickup {
    std::string item;
};

struct Crate {
    Vec2 home{};
};

// A state of each place: where its doors lead to.
struct Starts {
    std::map<std::string, Vec2> by_name;
};

// A state of each place.
struct Dialogue {
    Instance box;    // while it shows
    int answer = 0;  // the latest
};

// assets.cpp
const Assets& load_assets(const GameContext& context);
inline const Assets& assets_of(Layout layout) {
    return layout.engine().state<Assets>();
}

// types.cpp
void define_types(Engine& engine, Assets& assets);

// places.cpp
void define_island(Engine& engine);
// Makes the island, with the hero at home on it.
Layout begin_adventure(Engine& engine);
void run_place(Layout place);
// Carries the hero to a Start of another place, which is made if he has not been there yet.
void travel(Instance hero, const std::string& to, const std::string& start, GoToOptions options);
// The level that he is in.
std::string region_of(Instance hero);
Phrase region_name(const std::string& region);

// furnishing.cpp: turns the fields of an LDtk entity into components.
void furnish(Instance it, const std::string& kind);
std::string field_of(Instance entity, std::string_view name);

// actors.cpp: what the hero and the others have in common.
Instance first_of(Layout place, const Filter& filter);
inline Instance hero_of(Layout place) {
    return first_of(place, assets_of(place).hero);
}
// Plays the one of `<clip>_down`, `<clip>_up` and `<clip>_side` that faces a way.
void pose(Instance actor, const std::string& clip, Vec2 facing);
bool plays(Instance actor, std::string_view clip);
// Whether it is in the middle of a clip that plays once, such as a swing.
bool is_busy(Instance actor);

// hero.cpp
Instance add_hero(Layout place, Vec2 position);
void run_hero(Layout place);
// Null if nothing that he can use is in front of him.
Instance usable_by(Instance hero);
void revive(Instance hero);

// combat.cpp
void run_combat(Layout place);
void hurt_hero(Instance hero, Vec2 from, int damage);

// enemies.cpp
void run_enemies(Layout place);

// warden.cpp
void run_warden(Layout place);
void rouse(Instance warden);
// Null unless he is awake in this place.
Instance fighting_warden(Layout place);

// puzzles.cpp: crates, plates and gates.
void run_puzzles(Layout place);
void put_crates_back(Layout place);

// items.cpp
struct Item {
    std::string id;
    std::string icon;
    Phrase name, about;
};
const std::vector<Item>& items();
void give(Instance hero, const std::string& item);
// False if he has none, or needs none.
bool drink_potion(Instance hero);
void drop_loot(Instance source);
void run_pickups(Layout place);

// effects.cpp
void play_sound(Layout place, std::string_view name);
// On the layer that no darkness dims.
Instance add_glow(Layout place, std::string_view clip, Vec2 position);
Instance add_light(Instance bearer, Vec2 offset, const LightDef& def);
void add_firelight(Instance bearer, Vec2 offset);
void burst(Layout place, Vec2 position, Color color, int count);
void flash(Instance actor);
void shake(Layout place, double magnitude);

// dialogue.cpp
// `who` is the name of a portrait, or empty. A line with answers waits for one of them.
SequenceStep say(const std::string& who, const Phrase& line, const std::vector<Phrase>& answers = {});
StepFunction<bool> answered(int index);
void run_dialogue(Layout place);

// scenes.cpp: a scene is a sequence in which the player waits. Its roles are "hero", "it" and "keeper".
void define_scene(Engine& engine, const std::string& name, std::vector<SequenceStep> steps);
void start_scene(Layout place, const std::string& name, Instance it);
bool is_in_scene(Layout place);
// The hero holds an item up, and is told what it is.
SequenceStep receive(const std::string& item);
SequenceStep sound(const std::string& name);

// conversations.cpp: people, signs, chests and locks.
void define_conversations(Engine& engine);

// cutscenes.cpp
void define_cutscenes(Engine& engine);
// Null if none is running. Unlike a conversation, it can be skipped.
Sequence cutscene_of(Layout place);

}  // namespace sandbox::adventure
