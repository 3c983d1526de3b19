// Drifting clouds, falling leaves, and the night that comes on while the hero is underground.
#include "games/platformer/effects.hpp"
#include "games/platformer/world.hpp"

namespace sandbox::fox {
namespace {

// Its particles start around the hero, wherever that is, and stay behind.
Instance add_air(Layer layer, Vec2 offset, const ParticleEmitterDef& def) {
    const Instance hero = layer.layout().state<Progress>().hero;
    const Instance air = layer.spawn(assets_of(layer.layout()).types.effect, hero.position() + offset);
    air.set_parent(hero);
    air.add(ParticleEmitter(def));
    return air;
}

// Darkens all that is behind it.
Instance add_shade(Layout layout, std::string name, Color color) {
    const Layer layer = add_display_layer(layout, std::move(name));
    const Instance shade = add_decal(layer, {{0, 0}, layout.engine().config().viewport});
    shade.add(RectGraphic({.fill = color}));
    shade.set_blend(Blend::multiply);
    return shade;
}

// Lights brighten the level's own scenery, which the near shade then darkens.
void light_scenery(Layout layout, bool lit) {
    const Layer first = layout.layer("Trees"), shade = layout.layer("Near shade");
    if (first.lit() == lit) return;
    const std::vector<Layer> layers = layout.layers();
    for (auto layer = std::ranges::find(layers, first); *layer != shade; ++layer) layer->set_lit(lit);
    layout.set_ambient({255, 255, 255});
}

Instance kindle_foxfire(Instance hero) {
    const Instance light =
        add_light(hero.layout(), hero.bounds().center(), {.radius = 130, .color = ember_light});
    light.set_parent(hero);
    return light;
}

// From 0, for day, to 1.
void set_night(Layout layout, double depth) {
    const bool night = depth > 0;
    for (const char* name : {"Sky", "Clouds", "Sunbeams", "Leaves"}) layout.layer(name).set_visible(!night);
    for (const char* name : {"Twilight", "Far shade", "Near shade", "Fireflies"})
        layout.layer(name).set_visible(night);
    light_scenery(layout, night);
    auto& progress = layout.state<Progress>();
    progress.shade.set_opacity(depth);
    if (night && !progress.foxfire) progress.foxfire = kindle_foxfire(progress.hero);
    if (progress.foxfire) progress.foxfire.set_opacity(depth);
}

}  // namespace

void add_weather(const Level& level) {
    const Layout layout = level.layout;
    auto& progress = layout.state<Progress>();
    progress.nightfall = level.properties.get<double>("nightfall");
    add_shade(layout, "Far shade", {200, 195, 225}).layer().move_below(layout.layer("Trees"));
    progress.shade = add_shade(layout, "Near shade", {160, 165, 225});
    progress.shade.layer().move_below(layout.layer("Things"));

    const Layer leaves = layout.add_layer({.name = "Leaves", .collides = false});
    leaves.move_below(layout.layer("Walls"));
    add_air(leaves, {160, -110},
            {.rate = 9,
             .burst = 30,
             .area = {900, 160},
             .launch_angle = 130,
             .spread = 50,
             .speed = {16, 36},
             .lifetime = {4, 6},
             .size = 4,
             .end_size = 2,
             .angle = {0, 360},
             .spin = {-200, 200}})
        .set_image(assets_of(layout).picture("leaf"));
    add_air(layout.add_layer({.name = "Fireflies", .collides = false}), {120, -30},
            {.rate = 22,
             .area = {800, 130},
             .speed = {3, 12},
             .lifetime = {2, 4},
             .size = 2,
             .end_size = 0,
             .color = {230, 255, 140},
             .other_color = ink::gold});
    set_night(layout, 0);
}

void run_weather(Layout layout) {
    const Layer clouds = layout.layer("Clouds");
    const auto& progress = layout.state<Progress>();
    layout.on_tick(
        [=, &progress](double dt) {
            if (dt == 0) return;
            layout.each<TiledBackground>([&](Instance strip, TiledBackground& picture) {
                if (strip.layer() == clouds) picture.scroll_by({-2 * dt, 0});
            });
            // The cave is long enough for the light to change slowly, and for nobody to see the sky do it.
            set_night(layout, std::clamp((progress.hero.position().x - progress.nightfall) / 400, 0.0, 1.0));
        },
        Phase::update, 25);
}

}  // namespace sandbox::fox
