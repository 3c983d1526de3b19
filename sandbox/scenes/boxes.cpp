// Boxes that wander, as a component that installs its own system. The system moves local positions, so it
// is the same whether or not the boxes hang from a parent that turns.
#include "art.hpp"
#include "scene.hpp"

#include <array>
#include <cmath>

using namespace strata;

namespace sandbox {
namespace {

constexpr double radius_for_10000 = 700;
constexpr double box_speed = 40;
constexpr double camera_speed = 500;
constexpr double turn_rate = 15;  // degrees a second
constexpr auto colors = std::to_array<Color>({{232, 71, 74}, {247, 197, 72}, {120, 184, 74}, {56, 160, 238}});

struct Wanderer {
    double range = 0;  // beyond this distance from the middle, it heads back
    Vec2 velocity{};
    double until_turn = 0;

    static void install(Layout layout) {
        const auto wander = [layout, &random = layout.random()](double dt) {
            layout.each<Wanderer>([&](Instance box, Wanderer& self) {
                const Vec2 position = box.local_position();
                self.until_turn -= dt;
                if (self.until_turn <= 0) {
                    self.until_turn += 1;
                    const bool strayed = glm::length(position) > self.range;
                    self.velocity = (strayed ? direction(position, {0, 0}) : random.direction()) * box_speed;
                }
                box.set_local_position(position + self.velocity * dt);
            });
        };
        layout.on_tick(wander, Phase::movement);
    }
};

Exhibit build(const SceneContext& context) {
    Engine& engine = context.engine;
    const std::size_t count = context.settings.count("count");
    const double radius = radius_for_10000 * std::sqrt(static_cast<double>(count) / 10'000);

    register_component<Wanderer>(engine, "Wanderer",
                                 {{"range", &Wanderer::range},
                                  {"velocity", &Wanderer::velocity},
                                  {"until_turn", &Wanderer::until_turn}});
    const Layout layout = engine.add_layout({.name = "boxes", .background = {16, 19, 42}});
    const Layer layer = layout.add_layer({.name = "boxes"});
    const Image square = engine.make_image({1, 1}, std::array{Color{}});
    const ObjectType box_type = define_type(engine, {.name = "box", .image = square, .size = {6, 6}});
    Random& random = layout.random();
    for (std::size_t i = 0; i < count; ++i) {
        // Each quarter of the disc starts with a colour of its own, which shows it turning.
        const double angle = random.uniform(0, 360);
        const Instance box = layer.spawn(box_type, heading(angle) * radius * std::sqrt(random.uniform()));
        box.set_tint(colors.at(static_cast<std::size_t>(angle / 90)));
        box.add(Wanderer{radius, random.direction() * box_speed, random.uniform()});
    }

    const Instance hub = layer.spawn(define_type(engine, {.name = "hub", .collides = false}), {0, 0});
    const auto set_attached = [=](bool attached) {
        layout.each(box_type, [=](Instance box) { box.set_parent(attached ? hub : Instance{}); });
    };
    const bool starts_attached = context.settings.is_on("parent");
    set_attached(starts_attached);

    const Camera camera = layout.camera();
    camera.teleport({0, 0});
    layout.on_tick([=, input = engine.input(), attached = starts_attached](double dt) mutable {
        if (input.pressed(Key::p)) {
            attached = !attached;
            set_attached(attached);
        }
        if (attached) hub.set_angle(hub.angle() + turn_rate * dt);
        const Vec2 motion = input.vector("steer") * camera_speed * dt / camera.zoom();
        camera.set_center(glm::clamp(camera.center() + motion, -radius, radius));
    });
    return {.layer = layer, .cells = CellKind::render, .overview_zoom = 0.3};
}

}  // namespace

SceneDef boxes_scene() {
    return {.name = "boxes",
            .summary = "Boxes change direction every second, alone or under one parent",
            .keys = {"Arrows move", "P parent"},
            .settings = {{"count", "10000", "Boxes; the world grows to keep their density", 1'000'000},
                         {"parent", "off", "on: start under one rotating parent"}},
            .build = build};
}

}  // namespace sandbox
