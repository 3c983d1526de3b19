// Particle emitters: a fire, a fountain, snow and fireworks. Each emitter is one instance.
// Click to set off a firework.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    const Layout level = engine.add_layout({.name = "level"});
    const Layer layer = level.add_layer({.name = "night"});
    const Image night = engine.load_image("assets/night.png");
    const Image woods = engine.load_image("assets/near-woods.png");
    layer.spawn(engine.define({.name = "night", .image = night, .origin = {0, 0}}), {0, 0});
    layer.spawn(engine.define({.name = "woods", .image = woods}), {213, 200}).set_tint({90, 100, 150});

    // Particles are squares unless their instance has an image. Additive ones brighten each other.
    const ObjectType effect = engine.define({.name = "effect", .collides = false});
    const auto emit = [=](Vec2 place, const ParticleEmitterDef& particles) {
        const Instance emitter = layer.spawn(effect, place);
        emitter.set_blend(Blend::additive);
        emitter.add(ParticleEmitter(particles));
    };

    // Each particle picks its own value from a range such as {20, 60}.
    ParticleEmitterDef fire{.rate = 200, .area = {24, 4}, .spread = 30, .speed = {20, 70}, .size = {4, 8}};
    fire.lifetime = {0.5, 1.1};
    fire.end_size = 1;
    fire.opacity = 0.5;
    fire.color = {255, 120, 30};
    fire.end_color = Color{160, 20, 20};
    emit({100, 222}, fire);

    ParticleEmitterDef fountain{.rate = 250, .spread = 22, .speed = {130, 175}, .gravity = {0, 220}};
    fountain.lifetime = 1.5;
    fountain.size = {1, 3};
    fountain.color = {60, 150, 255};
    fountain.end_opacity = 0.2;
    emit({327, 225}, fountain);

    ParticleEmitterDef snow{
        .rate = 25, .area = {500, 0}, .launch_angle = 100, .spread = 30, .speed = {30, 50}};
    snow.lifetime = 9;
    snow.size = {1, 2};
    emit({230, -4}, snow);

    // A burst comes all at once, and its instance goes with the last particle.
    const Input input = engine.input();
    level.on_tick([=](double) {
        if (!input.pressed(MouseButton::left)) return;
        const std::array<Color, 3> colors{{{255, 90, 120}, {120, 255, 140}, {190, 130, 255}}};
        emit(input.pointer(layer), {.burst = 250,
                                    .destroy_when_done = true,
                                    .speed = {20, 130},
                                    .gravity = {0, 40},
                                    .drag = 1.5,
                                    .lifetime = {0.9, 1.8},
                                    .size = 2,
                                    .color = level.random().pick(colors),
                                    .other_color = Color{255, 230, 150},
                                    .end_opacity = 0});
    });

    add_label(level, "Click: set off a firework", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "Particles", .size = {854, 480}}).run();
}
