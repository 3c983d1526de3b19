// Every gem is tested against every other, each tick. Collision cells make that cost what the neighbours
// cost; switch them off to see the count of checks grow with the square of the gems.
#include "art.hpp"
#include "scene.hpp"

#include <algorithm>
#include <cmath>

using namespace strata;

namespace sandbox {
namespace {

constexpr Vec2 room_for_1000{4270, 2400};
constexpr double camera_speed = 500;
constexpr double faded_opacity = 0.3;
constexpr double fade_rate = 5;  // opacity a second

struct Drifter {
    Vec2 velocity{};
    double spin = 0;
};

void drift(Instance gem, Drifter& drifter, const Rect& world, double dt) {
    const Vec2 position = gem.position();
    for (const int axis : {0, 1}) {
        if (position[axis] < world.min[axis]) drifter.velocity[axis] = std::abs(drifter.velocity[axis]);
        if (position[axis] > world.max[axis]) drifter.velocity[axis] = -std::abs(drifter.velocity[axis]);
    }
    gem.set_position(position + drifter.velocity * dt);
    gem.set_angle(gem.angle() + drifter.spin * dt);
}

// Every gem brightens, and those that overlap dim twice as fast.
void fade_overlapping(Layout layout, Family gems, double dt) {
    layout.each(gems, [=](Instance gem) {
        if (gem.opacity() < 1) gem.set_opacity(gem.opacity() + fade_rate * dt);
    });
    const auto fade = [=](Instance a, Instance b) {
        for (const Instance gem : {a, b}) {
            gem.set_opacity(std::max(faded_opacity, gem.opacity() - 2 * fade_rate * dt));
        }
    };
    layout.each_overlap(gems, gems, fade, Order::any);
}

Exhibit build(const SceneContext& context) {
    Engine& engine = context.engine;
    const std::size_t count = context.settings.count("count");
    const Rect world{{0, 0}, room_for_1000 * std::sqrt(static_cast<double>(count) / 1000)};

    register_component<Drifter>(engine, "Drifter",
                                {{"velocity", &Drifter::velocity}, {"spin", &Drifter::spin}});
    const Layout layout = engine.add_layout({.name = "collision-cells"});
    add_backdrop(engine, layout, "night");
    const Layer layer = layout.add_layer({.name = "gems"});

    const Family gems = engine.family("gems");
    const std::vector<std::vector<ObjectType>> colors{define_gems(engine, "red", gems),
                                                      define_gems(engine, "blue", gems)};
    Random& random = layout.random();
    for (std::size_t made = 0; made < count; ++made) {
        const ObjectType type = random.pick(random.pick(colors));
        const Vec2 position = random.point_in(world);
        const Instance gem =
            layer.spawn(type, position, {Vec2(random.uniform(28, 54)), random.uniform(0, 360)});
        Drifter& drifter = gem.add<Drifter>();
        drifter.velocity = random.direction();
        drifter.velocity *= random.uniform(30, 100);
        drifter.spin = random.uniform(-40, 40);
    }

    const auto drift_all = [=](double dt) {
        layout.each<Drifter>([&](Instance gem, Drifter& drifter) { drift(gem, drifter, world, dt); });
    };
    layout.on_tick(drift_all, Phase::movement);
    layout.on_tick([=](double dt) { fade_overlapping(layout, gems, dt); });

    const Camera camera = layout.camera();
    camera.teleport(world.center());
    layout.on_tick([=, input = context.engine.input()](double dt) {
        const Vec2 motion = input.vector("steer") * camera_speed * dt / camera.zoom();
        camera.set_center(glm::clamp(camera.center() + motion, world.min, world.max));
    });
    return {.layer = layer, .cells = CellKind::collision};
}

}  // namespace

SceneDef collision_cells_scene() {
    return {.name = "collision-cells",
            .summary = "Red and blue gems drift, and fade where they overlap",
            .keys = {"Arrows move"},
            .settings = {{"count", "1000", "Gems; the world grows to keep their density", 1'000'000}},
            .build = build};
}

}  // namespace sandbox
