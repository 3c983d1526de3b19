// One battle, and what the files of this folder do to it.
#pragma once

#include "games/tactics/catalog.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace sandbox::tactics {

inline constexpr Color selection_color{214, 255, 170};

// The handles that every part needs. It is one of the layout's states, and never changes.
struct Battle {
    explicit Battle(Layout level);

    Layout layout;
    const Catalog& catalog;
    const Style& style;
    Campaign& campaign;
    Hands& hands;
    Layer floor, field, air, minimap, display, cursor;  // back to front, over the level's ground
    View minimap_view;
    Instance terrain, sparks, dust;
    Vec2 keep_gate{}, muster{};
    std::vector<Vec2> crossings;

    NavGrid& grid() const { return terrain.get<NavGrid>(); }
    Input input() const { return layout.engine().input(); }
    // The middle of the cell that a point is in.
    Vec2 snapped(Vec2 point) const { return grid().cell_center(grid().cell_at(point)); }
};

// The free ground in front of a building's door.
inline Vec2 gate_of(Instance building) {
    return building.position() + Vec2{0, 1.5 * cell};
}

// troops.cpp
void run_troops(const Battle& battle);
Instance spawn_troop(const Battle& battle, Kind kind, Vec2 position);
// The nth of the places that spiral out from a point, `spacing` pixels apart.
Vec2 place_in_crowd(std::size_t index, double spacing);
void raise_army(const Battle& battle, std::size_t count);
void recruit(const Battle& battle);
void order_selection(const Battle& battle, Vec2 goal);

// combat.cpp
void run_combat(const Battle& battle);
Vec2 nearest_point(Instance target, Vec2 from);
void mount_cannon(const Battle& battle, Instance tower);

// horde.cpp
void run_horde(const Battle& battle);
void steer_attacker(const Battle& battle, Vec2 position, Troop& troop, Attacker& attacker);

// building.cpp
// Calls `fn` with the middle of each cell of a line that no troop can slip through.
void each_cell_along(const Battle& battle, Vec2 from, Vec2 to, const std::function<void(Vec2)>& fn);
// Why nothing can be built in a cell; empty if something can.
std::string_view obstacle_at(const Battle& battle, Vec2 spot);
// Takes the gold, or tells the player that there is too little.
bool pay(const Battle& battle, int price);
void build_walls(const Battle& battle, Vec2 from, Vec2 to);
void build_turret(const Battle& battle, Vec2 point);
void remove_works(const Battle& battle, const Rect& area);
void join_walls_around(const Battle& battle, Vec2 spot);

// commands.cpp
void read_commands(const Battle& battle);
void pause(const Battle& battle);

// effects.cpp
void add_weather(const Battle& battle);
void sound(const Battle& battle, Sound which);
void sound_at(const Battle& battle, Sound which, Vec2 position, double volume = 1);
void burst(Instance emitter, Vec2 position, int count);
void explode(const Battle& battle, Vec2 position);
void set_on_fire(const Battle& battle, Instance building);
void burn_away(const Battle& battle, Instance building);
void ping(const Battle& battle, Vec2 position, Color color);
void announce(const Battle& battle, std::string_view text, Color color = ink::white);
void refuse(const Battle& battle, std::string_view reason);

// marks.cpp
void add_marks(const Battle& battle);

}  // namespace sandbox::tactics
