// What the game is made of: its components, types, pictures and sounds. An engine loads them once.
#pragma once

#include "games/kit/style.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <array>

namespace sandbox::survivors {

using namespace strata;

// One kind of monster.
struct Breed {
    const char* name;  // of its clip
    double health;
    double speed;   // pixels a second
    double radius;  // of the room that it takes in the crowd
    double mass;
    double bite;        // the health that its touch costs
    std::size_t since;  // it joins once the horde is this large,
    double share;       // and is then picked for a pack this often, against the others
    std::size_t pack;   // the most that come together
    Color remains;
};

// clang-format off
inline constexpr std::array<Breed, 6> breeds{{
    {"slime",     4, 27, 5.0, 1.0,  7,   0, 5, 40, {120, 184, 74}},
    {"bat",       2, 56, 5.0, 0.6,  5,  30, 3, 30, {162, 101, 207}},
    {"skeleton",  8, 36, 5.0, 1.2, 10,  70, 6, 60, {238, 241, 238}},
    {"ghost",     6, 46, 5.0, 0.8,  8, 250, 3, 40, {130, 220, 247}},
    {"pumpkin",  60, 25, 7.0, 6.0, 18, 130, 3,  4, {224, 146, 47}},
    {"hexer",    24, 30, 5.5, 2.0, 10, 130, 2,  2, {214, 156, 238}},
}};
// clang-format on
inline constexpr std::size_t pumpkin = 4, hexer = 5;

struct Monster {
    std::size_t breed = 0;
    double health = 0;
    double speed = 0;
    double flash = 0;  // seconds left
    Vec2 knock{};      // a velocity that dies away
    bool faces_left = false;
    bool far_off = false;  // out of view, where its clip stands still
};

// A monster that throws hexes.
struct Caster {
    double reload = 1;  // seconds left
};

// The ring that a nova leaves.
struct Shockwave {
    double radius = 0;
    double done = 0;  // from 0 to 1
};

struct Pickup {
    int experience = 0;
    double healing = 0;
};

// A pickup on its way to the witch.
struct Drawn {
    double speed = -90;  // it starts by shying away
};

struct Cast {
    Image picture(std::string_view clip, std::size_t frame = 0) const {
        return clips.clip(clip).frames.at(frame).image;
    }

    ClipSet clips;
    Image ground;

    Family horde;  // every monster
    Family shots;  // the witch's bullets
    Family loot;
    std::array<ObjectType, breeds.size()> monsters;
    std::array<ObjectType, 4> stars;  // gold and blue, small and then large
    ObjectType witch, bolt, moon, hex, gem, heart;
    ObjectType obstacle;  // a tree, grave or lamp
    ObjectType prop;      // only seen

    struct Sounds {
        Sound bolt, pop, smash, gem, heal, hurt, hex, nova, level, wave, lose, win;
    } sounds;
    Music music;
};

const Cast& load_cast(const GameContext& context);

}  // namespace sandbox::survivors
