#include "games/platformer/effects.hpp"

namespace sandbox::fox {
namespace {

constexpr Color foam{230, 253, 255};

Instance add_effect(Layout layout, Vec2 at, std::string_view clip) {
    const Assets& assets = assets_of(layout);
    const Image image = assets.picture(clip);
    const Instance effect = layout.layer("Effects").spawn(assets.types.effect, at, {.size = image.size()});
    effect.set_image(image);
    return effect;
}

void burst(Layout layout, Vec2 at, std::string_view clip, ParticleEmitterDef def) {
    def.destroy_when_done = true;
    add_effect(layout, at, clip).add(ParticleEmitter(def));
}

}  // namespace

void play_sound(Layout layout, Sound Sounds::* which, double pitch) {
    layout.engine().state<Style>().audio->play(assets_of(layout).sounds.*which, {.pitch = pitch});
}

void raise_dust(Layout layout, Vec2 at, int puffs) {
    burst(layout, at, "puff",
          {.burst = puffs,
           .area = {8, 1},
           .spread = 170,
           .speed = {10, 15.0 + 6 * puffs},
           .gravity = {0, -25},
           .drag = 4,
           .lifetime = {0.25, 0.5},
           .size = {4, 7},
           .end_size = 1,
           .opacity = 0.85});
}

void sparkle(Layout layout, Vec2 at, Color color, int sparks) {
    burst(layout, at, "spark",
          {.burst = sparks,
           .speed = {35, 60.0 + 4 * sparks},
           .drag = 4,
           .lifetime = {0.3, 0.6},
           .size = {5, 7},
           .end_size = 1,
           .color = color,
           .other_color = ink::white});
}

void splash(Layout layout, Vec2 at) {
    burst(layout, at, "puff",
          {.burst = 26,
           .area = {12, 2},
           .spread = 60,
           .speed = {70, 210},
           .gravity = {0, 600},
           .lifetime = {0.4, 0.7},
           .size = {2, 5},
           .end_size = 1,
           .color = foam,
           .other_color = ink::blue});
}

void show_alarm(Instance enemy) {
    const Instance mark = add_effect(enemy.layout(), enemy.position() - Vec2{0, 24}, "alarm");
    start_tween(mark, {.y = -6, .relative = true, .duration = 0.2, .ease = Ease::back_out});
    mark.add(Fade{.wait = 0.4, .out = 0.1});
}

void squash(Instance sprite, Vec2 scale) {
    sprite.set_local_scale(scale);
    start_tween(sprite, {.scale = Vec2{1, 1}, .duration = 0.22, .ease = Ease::back_out});
}

Instance add_glow(Layer layer, Vec2 at, double width, Color color) {
    const Assets& assets = assets_of(layer.layout());
    const Instance glow = layer.spawn(assets.types.effect, at, {.size = {width, width}});
    glow.set_image(assets.picture("glow"));
    glow.set_blend(Blend::additive);
    glow.set_tint(color);
    glow.set_opacity(0.42);
    return glow;
}

Instance add_light(Layout layout, Vec2 at, const LightDef& def) {
    const Instance light = layout.layer("Effects").spawn(assets_of(layout).types.effect, at);
    light.add(Light(def));
    return light;
}

void add_fire(Layout layout, Vec2 at) {
    add_light(layout, at, {.radius = 220, .color = ember_light, .intensity = 1.2})
        .add(Fade{.in = 1, .out = {}});
    add_glow(layout.layer("Effects"), at - Vec2{0, 8}, 192, firelight).add(Fade{.in = 1, .out = {}});
    add_effect(layout, at, "puff")
        .add(ParticleEmitter({.rate = 90,
                              .area = {14, 2},
                              .spread = 24,
                              .speed = {20, 55},
                              .gravity = {6, -30},
                              .lifetime = {0.4, 0.85},
                              .size = {7, 12},
                              .end_size = 1,
                              .color = {255, 240, 140},
                              .end_color = ink::red}));
    add_effect(layout, at, "spark")
        .add(ParticleEmitter({.rate = 14,
                              .burst = 60,
                              .spread = 140,
                              .speed = {40, 150},
                              .gravity = {0, 60},
                              .drag = 1,
                              .lifetime = {1, 2.2},
                              .size = 5,
                              .end_size = 1,
                              .color = ink::gold}));
}

void add_spray(Instance foot_of_waterfall) {
    foot_of_waterfall.set_image(assets_of(foot_of_waterfall.layout()).picture("puff"));
    foot_of_waterfall.add(ParticleEmitter({.rate = 60,
                                           .area = {56, 2},
                                           .spread = 110,
                                           .speed = {10, 45},
                                           .gravity = {0, 50},
                                           .lifetime = {0.4, 0.9},
                                           .size = {5, 11},
                                           .end_size = 2,
                                           .color = foam,
                                           .opacity = 0.9}));
}

}  // namespace sandbox::fox
