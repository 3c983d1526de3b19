// The platformer's state, all of which is saved, and the parts of the game that act on it.
//
// Each `run_...` subscribes one part's rules to a layout, whether that is new or has been loaded.
#pragma once

#include "games/platformer/assets.hpp"

namespace sandbox::fox {

inline constexpr const char* move_action = "fox.move";
inline constexpr const char* jump_action = "fox.jump";
inline constexpr int full_hearts = 3;

// The layout's one state.
struct Progress {
    Instance hero;
    Instance sign;     // the one that is being read
    Instance shade;    // which darkens the level at night
    Instance foxfire;  // the hero's light, from the first nightfall on
    Vec2 checkpoint{};
    double nightfall = 0;  // the x beyond which it is night
    int hearts = full_hearts;
    int coins = 0, all_coins = 0;
    int gems = 0, all_gems = 0;
    int lanterns = 0;
    int falls = 0;
    double seconds = 0;
    bool won = false;

    void fields(Archive& archive) {
        archive("hero", hero);
        archive("sign", sign);
        archive("shade", shade);
        archive("foxfire", foxfire, {});
        archive("checkpoint", checkpoint);
        archive("nightfall", nightfall);
        archive("hearts", hearts);
        archive("coins", coins);
        archive("all_coins", all_coins);
        archive("gems", gems);
        archive("all_gems", all_gems);
        archive("lanterns", lanterns);
        archive("falls", falls);
        archive("seconds", seconds);
        archive("won", won);
    }
};

struct Hero {
    Instance sprite;      // a child, so that it can be squashed without changing what collides
    double stunned = 0;   // seconds left without control
    double shielded = 0;  // seconds left in which nothing hurts

    void fields(Archive& archive) {
        archive("sprite", sprite);
        archive("stunned", stunned);
        archive("shielded", shielded);
    }
};

struct Boar {
    double left = 0, right = 0;  // the ends of its beat
    double anger = 0;            // seconds until it calms down

    void fields(Archive& archive) {
        archive("left", left);
        archive("right", right);
        archive("anger", anger);
    }
};

struct Spitter {
    double aimed = 0;  // seconds for which it has had the hero in sight; negative while it recovers

    void fields(Archive& archive) { archive("aimed", aimed); }
};

// On a lantern that has been reached.
struct Lit {};

// Shows the Progress, and the words of a sign that the hero is near.
struct Hud : Drawable {
    void draw(Canvas& canvas) const override;
    void fields(Archive& /*archive*/) {}
};

// level.cpp
Level load_valley(const GameContext& context);
// Makes a game of a freshly loaded level.
void furnish(const Level& level);

// backdrop.cpp, scenery.cpp and weather.cpp
void add_backdrop(const Level& level);
void plant_scenery(const Level& level);
void add_weather(const Level& level);
void run_weather(Layout layout);

// hero.cpp
void make_hero(Instance body);
void run_hero(Layout layout);
void bounce(Instance hero, double speed);
void hurt(Instance hero, Vec2 from);
// Puts the hero back at the last lantern.
void revive(Layout layout);

// enemies.cpp and things.cpp
void run_enemies(Layout layout);
void run_things(Layout layout);

// hud.cpp
void add_hud(Layout layout);
void run_hud(Layout layout);
// As in "2:05".
std::string clock_text(double seconds);

// pilot.cpp: plays the game through its input.
void run_pilot(Layout layout);

}  // namespace sandbox::fox
