// Sounds, lights, sparks and shakes.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {

void play_sound(Layout place, std::string_view name) {
    const Assets& assets = assets_of(place);
    assets.audio->play(assets.sounds.at(std::string(name)));
}

Instance add_glow(Layout place, std::string_view clip, Vec2 position) {
    const Instance glow = place.layer("Glow").spawn(assets_of(place).sprite, position);
    glow.add(Animator(assets_of(place).sprites, clip));
    if (is_busy(glow)) animation_of(glow).then_destroy();
    return glow;
}

Instance add_light(Instance bearer, Vec2 offset, const LightDef& def) {
    const Layout place = bearer.layout();
    const Instance light = place.layer("Lights").spawn(assets_of(place).marker, bearer.position() + offset);
    light.add(Light(def));
    light.set_parent(bearer);
    return light;
}

void add_firelight(Instance bearer, Vec2 offset) {
    const Instance light =
        add_light(bearer, offset, {.radius = 112, .color = {255, 160, 80}, .intensity = 1.1, .softness = 4});
    light.set_opacity(0.85);
    light.add(
        Sines{{{.property = SineProperty::opacity, .period = 0.9, .magnitude = 0.08, .random_phase = true},
               {.property = SineProperty::opacity, .period = 0.23, .magnitude = 0.05}}});
}

void burst(Layout place, Vec2 position, Color color, int count) {
    const Instance specks = place.layer("Glow").spawn(assets_of(place).marker, position);
    specks.add(ParticleEmitter({.burst = count,
                                .destroy_when_done = true,
                                .speed = {30, 90},
                                .gravity = {0, 120},
                                .drag = 3,
                                .lifetime = {0.25, 0.5},
                                .size = 2,
                                .end_size = 1,
                                .color = color}));
}

void flash(Instance actor) {
    actor.set_flash({255, 255, 255, 255});
    start_tween(actor, {.flash = Color{255, 255, 255, 0}, .duration = 0.18});
}

void shake(Layout place, double magnitude) {
    hero_of(place).add(CameraShake{.magnitude = magnitude, .duration = 0.1 * magnitude});
}

}  // namespace sandbox::adventure
