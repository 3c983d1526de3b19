// Light, particles and shaking.
#include "games/survivors/night.hpp"

#include <cmath>

namespace sandbox::survivors {
namespace {

// From moonlight at 0 to daylight at 1.
Color skylight(double sun) {
    const auto channel = [sun](double moon) {
        return static_cast<std::uint8_t>(portable::lerp(moon, 255, sun));
    };
    return {channel(128), channel(132), channel(190)};
}

Instance add_emitter(const Night& night, const ParticleEmitterDef& def) {
    const Instance emitter = night.magic.spawn(night.cast.prop, {0, 0});
    emitter.add(ParticleEmitter(def));
    return emitter;
}

void light_the_night(const Night& night) {
    const Vec2 screen = night.layout.engine().config().viewport;
    for (const Layer layer : {night.ground, night.floor, night.actors}) layer.set_lit(true);
    night.layout.set_ambient(skylight(0));
    const Instance lantern = attach_light(night.witch, {.radius = 220, .color = {255, 196, 110}});

    // The witch carries this, though it lies on the ground.
    const Instance glow = add_prop(night.floor, night.cast.picture("glow"), {0, -2}, 1.5);
    glow.set_blend(Blend::additive);
    glow.set_parent(night.witch);

    // Red when she is hurt, gold when the sun comes up.
    const Instance veil = add_prop(night.veil, night.cast.picture("veil"), screen / 2.0);
    veil.set_size(screen);
    veil.set_blend(Blend::additive);

    night.layout.on_tick([&night, lantern, glow, veil](double) {
        const Progress& progress = night.progress;
        const double time = night.layout.time();
        const double sun = progress.outcome == Outcome::won ? std::min(progress.ending / 2, 1.0) : 0;
        const double flame = progress.outcome == Outcome::lost ? 1 - progress.ending : 1;
        const double flicker = 0.04 * portable::sin(time * 11) + 0.03 * portable::sin(time * 17);
        night.layout.set_ambient(skylight(sun));
        lantern.set_opacity(flame * (1 - sun) * (0.93 + flicker));
        lantern.set_scale(Vec2(2 / night.layout.camera().zoom()));  // it keeps its share of the view
        glow.set_opacity(flame * (0.3 + flicker));
        veil.set_tint(sun > 0 ? ink::gold : ink::red);
        veil.set_opacity(sun > 0 ? sun * 0.22 : progress.mercy * 0.4);
        veil.set_visible(veil.opacity() > 0);
    });
}

}  // namespace

Instance add_prop(Layer layer, Image image, Vec2 position, double scale) {
    const ObjectType type = layer.layout().engine().state<Cast>().prop;
    const Instance prop = layer.spawn(type, position, {.size = Vec2(image.size()) * scale});
    prop.set_image(image);
    return prop;
}

Instance attach_light(Instance bearer, const LightDef& def) {
    const Instance light =
        bearer.layer().spawn(bearer.layout().engine().state<Cast>().prop, bearer.position());
    light.add(Light(def));
    light.set_parent(bearer);
    return light;
}

// One emitter serves every burst of a kind, since its particles stay where they were made.
void burst(Instance emitter, Vec2 at, int count) {
    emitter.teleport(at);
    emitter.get<ParticleEmitter>().burst(count);
}

void shake(const Night& night, double magnitude) {
    night.witch.add(CameraShake{.magnitude = magnitude, .duration = 0.3});
}

void add_effects(Night& night) {
    light_the_night(night);
    for (std::size_t breed = 0; breed < breeds.size(); ++breed) {
        night.remains.at(breed) = add_emitter(night, {.max_particles = 300,
                                                      .area = {6, 6},
                                                      .spread = 220,
                                                      .speed = {25, 75},
                                                      .gravity = {0, 190},
                                                      .lifetime = {0.25, 0.5},
                                                      .size = {2, 3},
                                                      .end_size = 1,
                                                      .color = breeds.at(breed).remains});
    }
    night.sparks = add_emitter(night, {.max_particles = 200,
                                       .speed = {30, 110},
                                       .drag = 5,
                                       .lifetime = {0.15, 0.4},
                                       .size = 2,
                                       .end_size = 1,
                                       .color = ink::white,
                                       .other_color = ink::gold,
                                       .end_color = ink::red});
    night.glitter = add_emitter(night, {.max_particles = 200,
                                        .speed = {30, 130},
                                        .gravity = {0, -40},
                                        .drag = 3,
                                        .lifetime = {0.4, 0.9},
                                        .size = 5,
                                        .end_size = 1});
    night.glitter.set_image(night.cast.picture("blue spark"));

    const Instance fireflies = add_emitter(night, {.rate = 16,
                                                   .burst = 30,
                                                   .area = {900, 540},
                                                   .speed = {3, 10},
                                                   .gravity = {1, -2},
                                                   .lifetime = {2, 5},
                                                   .size = 1,
                                                   .color = {191, 220, 107},
                                                   .end_opacity = 0});
    fireflies.set_parent(night.witch);
}

}  // namespace sandbox::survivors
