// What the manual's listings take for granted: a game's own variables and functions. None is ever defined.
#pragma once

#include <strata/audio.hpp>
#include <strata/formats.hpp>
#include <strata/strata.hpp>
#include <strata/ttf.hpp>

#include <SDL.h>

namespace given {

using namespace strata;

struct Health {
    int points = 0;
    Instance by;
};

extern Engine& engine;
extern App& app;
extern Layout layout, level, cave;
extern Layer layer, ground, hud, effects;
extern Camera camera;
extern Family enemies;
extern ObjectType bullet, spark, turret_type, player, flag, bomb_type;
extern Instance hero, other, boss, guard, enemy, scout, tank, tower, ship, moth, gun, sword, bomb, blast,
    coin, crate, door, lift, shelves, sky, ring, marker, panel, box, icon, sign, title;
extern Image hero_image, coin_image;
extern Audio& audio;
extern Sound click;
extern Snapshot checkpoint;
extern Vec2 position, velocity, top, goal;
extern std::vector<Vec2> route;
extern std::filesystem::path path;
extern std::string name;
extern double dt;
extern bool moving, running;
extern SDL_Window* sdl_window;
extern SDL_Renderer* sdl_renderer;

void build_game(Engine& engine, const std::string& level);
Layout next_level(Engine& engine);
void subscribe(Layout layout);
void explode(Instance bomb);
void jump(Instance hero);
void shoot();
void send_wave();
void erase_last_character(std::string& text);
void draw_my_interface();
double elapsed_seconds();

}  // namespace given
