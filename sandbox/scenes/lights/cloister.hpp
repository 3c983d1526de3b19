// The parts of the scene `lights`: a ruined cloister, in which one court follows another.
#pragma once

#include <strata/strata.hpp>

#include <string_view>

namespace sandbox::cloister {

using namespace strata;

// Pixels of art are the layers' units.
inline constexpr int tile = 16;
inline constexpr Vec2 court_size{448, 256};
inline constexpr int lights_in_a_court = 20;

// What the courts are built on, and from.
struct Stage {
    Image picture(std::string_view clip) const;  // any of its frames
    // Stands a picture on its foot.
    Instance add(Layer layer, std::string_view clip, Vec2 foot) const;
    Instance add_light(Vec2 at, const LightDef& def) const;
    // The glow of the air around a light.
    Instance add_halo(Vec2 at, double width, Color color) const;

    Layout layout;
    ClipSet clips;
    ObjectType prop, lamp;
    Material ripples;
    Layer floor, water, reflections, things, glows;  // back to front; the glows and reflections are unlit
    Instance wall_tops, wall_faces;                  // tilemaps
};

// stage.cpp
// `name` is the scene's. It keeps the stages of one engine apart.
Stage set_stage(Engine& engine, const std::string& name, Vec2 size);

// court.cpp
void build_court(const Stage& stage, glm::ivec2 court);

// wisp.cpp: a light that weaves about inside its instance's box, and leaves a trail.
struct Wisp : Drawable {
    static void install(Layout layout);
    void fields(Archive& archive);
    void draw(Canvas& canvas) const override;

    Instance head;                   // carries the light
    double turn = 0, last_turn = 0;  // radians along its way, in this tick and the one before
};
void add_wisp(const Stage& stage, const Rect& haunt, Color color);

}  // namespace sandbox::cloister
