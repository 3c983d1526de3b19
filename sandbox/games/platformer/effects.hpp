// Dust, sparks, light and sound. No rule of the game depends on them.
#pragma once

#include "games/platformer/assets.hpp"

namespace sandbox::fox {

inline constexpr Color firelight{255, 170, 70};
inline constexpr Color ember_light{255, 120, 30};  // redder, since it falls on green grass under a blue night

void play_sound(Layout layout, Sound Sounds::* which, double pitch = 1);

void raise_dust(Layout layout, Vec2 at, int puffs);
void sparkle(Layout layout, Vec2 at, Color color, int sparks);
void splash(Layout layout, Vec2 at);
// An exclamation mark over an enemy that has seen the hero.
void show_alarm(Instance enemy);
// Squashes or stretches a sprite, and lets it spring back.
void squash(Instance sprite, Vec2 scale);

Instance add_glow(Layer layer, Vec2 at, double width, Color color);
// It shows only at night.
Instance add_light(Layout layout, Vec2 at, const LightDef& def);
void add_fire(Layout layout, Vec2 at);
void add_spray(Instance foot_of_waterfall);

}  // namespace sandbox::fox
