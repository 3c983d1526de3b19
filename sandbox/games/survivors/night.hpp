// One play of the game, from dusk to dawn, and the parts that it is made of.
#pragma once

#include "games/survivors/progress.hpp"

namespace sandbox::survivors {

// Handles to what every part needs. It lasts as long as the layout.
struct Night {
    // The middle of the witch's body.
    Vec2 heart() const { return witch.position() - Vec2{0, 6}; }
    bool playing() const { return progress.outcome == Outcome::open; }
    // Runs `step` in each tick in which time passes and the night is undecided.
    void while_playing(void (*step)(const Night&, double dt), Phase phase = Phase::update,
                       int order = 0) const;
    // At a slightly different pitch each time, which the simulation never learns.
    void play(Sound sound, double volume = 1) const;

    const Cast& cast;
    const Style& style;
    Layout layout;
    Progress& progress;
    Random& random;
    std::size_t fixed_quota = 0;  // 0: the waves decide

    Layer ground, floor, actors, veil, magic, display;  // back to front
    Instance witch;
    std::array<Instance, breeds.size()> remains;  // particle emitters
    Instance sparks, glitter;
};

// graveyard.cpp
void lay_out_graveyard(const Night& night);

// effects.cpp
void add_effects(Night& night);
Instance add_prop(Layer layer, Image image, Vec2 position, double scale = 1);
Instance attach_light(Instance bearer, const LightDef& def);
void burst(Instance emitter, Vec2 at, int count);
void shake(const Night& night, double magnitude);

// witch.cpp
void start_witch(const Night& night);
void hurt_witch(const Night& night, double damage);

// waves.cpp
void start_waves(const Night& night);

// monsters.cpp
void start_monsters(const Night& night);
void hurt_monster(const Night& night, Instance instance, double damage, double knock);

// weapons.cpp
void start_weapons(const Night& night);

// loot.cpp
void start_loot(const Night& night);
void drop_loot(const Night& night, Vec2 at, std::size_t breed);

// display.cpp
struct Display : Drawable {
    void fields(Archive& /*archive*/) {}
    void draw(Canvas& canvas) const override;
};
void start_display(const Night& night);
void announce(const Night& night, std::string_view heading, std::string_view line, double seconds);

// pilot.cpp
void start_pilot(const Night& night);

}  // namespace sandbox::survivors
