// The numbers of the game, and all of its state. The world is measured in pixels of the art.
#pragma once

#include "games/game.hpp"

#include <array>
#include <optional>

namespace sandbox::tactics {

using namespace strata;

inline constexpr double cell = 16;
inline constexpr Rect valley{{0, 0}, {96 * cell, 56 * cell}};

inline constexpr std::size_t usual_army = 500, largest_army = 2000;
inline constexpr std::size_t largest_squad = 12;  // up to so many get a path each; more share a flow field
inline constexpr int wall_price = 5, turret_price = 80, recruit_price = 70, recruit_count = 12;
inline constexpr double income = 4;  // gold a second
inline constexpr double wave_interval = 25;
inline constexpr double turret_range = 140;

enum class Side { crown, horde };
constexpr Side opposite(Side side) {
    return side == Side::crown ? Side::horde : Side::crown;
}

enum class Kind { soldier, archer, knight, goblin, raider, ogre };

struct Breed {
    const char* name;
    Side side;
    double health, damage, reload;
    double reach;  // to the edge of a foe
    double speed, radius;
    int bounty = 0;

    constexpr bool shoots() const { return reach > 2 * cell; }
};

inline constexpr std::array<Breed, 6> breeds{{
    {"soldier", Side::crown, 60, 12, 0.75, 13, 46, 6.2},
    {"archer", Side::crown, 32, 8, 2, 112, 44, 6.2},
    {"knight", Side::crown, 120, 24, 1, 17, 68, 9},
    {"goblin", Side::horde, 24, 7, 0.75, 12, 50, 5.6, 1},
    {"raider", Side::horde, 16, 5, 1.75, 84, 46, 5.6, 1},
    {"ogre", Side::horde, 260, 22, 1.5, 16, 38, 10, 10},
}};
constexpr const Breed& breed_of(Kind kind) {
    return breeds.at(static_cast<std::size_t>(kind));
}

// Components

struct Health {
    Side side = Side::crown;
    double most = 1;
    double points = most;
};

struct Troop {
    Kind kind = Kind::soldier;
    std::optional<Vec2> goal{};  // of the order that it is carrying out
    bool by_flow = false;
    Vec2 post{};  // what it guards while it has no order
    Instance foe{};
    double think_in = 0;  // seconds, as are the next two
    double reload = 0;
    double obey_for = 0;  // a fresh order comes before any foe, so that a retreat is possible
};

// A troop of the horde that is out for the keep.
struct Attacker {
    Vec2 crossing{};
    bool shut_out = false;  // there is no way round the walls
};

struct Camp {
    int owed = 0;  // troops of this wave that have yet to come out
    Vec2 crossing{};
};

struct Missile {
    Side side = Side::crown;
    double damage = 0;
};

struct Selected {};

// States of the layout

struct Campaign {
    double strength = 1;  // a factor on the horde's numbers, which follow the size of the army
    double gold = 350;
    int wave = 0;
    double next_wave_in = 10;
    std::optional<Vec2> breach{};  // where the horde gathers when it is shut out
    double alarm_at = -100;        // when the player was last told of an attack on the keep
    std::optional<Side> winner{};
    double ending_in = 2.5;

    int path_orders = 0, flow_orders = 0, walls_built = 0, walls_broken = 0, turrets_built = 0;
    int turret_shots = 0, kills = 0, losses = 0;
};

enum class Tool { select, wall, turret, remove };

// What the player's hands are in the middle of.
struct Hands {
    Tool tool = Tool::select;
    std::optional<Vec2> drag_from{};  // in the world, as is the next
    std::optional<Vec2> grip{};
    bool on_minimap = false;
    double clicked_at = -1;
    int zoom = 2;
};

}  // namespace sandbox::tactics
