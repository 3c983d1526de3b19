// The usual test of a sprite engine: how many bunnies can bounce about one screen? They are moved either by
// the scene's own loop or by the engine's Velocity, with the same result.
#include "art.hpp"
#include "scene.hpp"

#include <spdlog/fmt/fmt.h>

#include <cmath>

using namespace strata;

namespace sandbox {
namespace {

constexpr std::size_t most_bunnies = 1'000'000;
constexpr std::size_t litter = 100;  // in each tick for which the button is held
constexpr int bunny_side = 32;

struct Hop {
    Vec2 linear{};
    double angular = 0;
};

struct BunnySwitches {
    bool turning = false;
    bool by_velocity = false;
};

void bounce_inside(const Rect& pen, Vec2 position, Vec2& velocity) {
    for (int axis = 0; axis < 2; ++axis) {
        if (position[axis] < pen.min[axis]) velocity[axis] = std::abs(velocity[axis]);
        if (position[axis] > pen.max[axis]) velocity[axis] = -std::abs(velocity[axis]);
    }
}

// Gives a bunny the one of the two components that the switches ask for.
void set_hop(Instance bunny, const Hop& hop) {
    if (bunny.layout().state<BunnySwitches>().by_velocity) {
        bunny.remove<Hop>();
        bunny.add(Velocity{hop.linear, hop.angular});
    } else {
        bunny.remove<Velocity>();
        bunny.add(hop);
    }
}

Hop hop_of(Instance bunny) {
    const Velocity* const velocity = bunny.find<const Velocity>();
    return velocity != nullptr ? Hop{velocity->linear, velocity->angular} : bunny.get<const Hop>();
}

double pick_spin(Layout layout) {
    return layout.state<BunnySwitches>().turning ? layout.random().uniform(-240, 240) : 0;
}

void add_bunny(Layer layer, const std::vector<ObjectType>& breeds, Vec2 position) {
    Random& random = layer.layout().random();
    const Instance bunny = layer.spawn(random.pick(breeds), position);
    const double speed = random.uniform(40, 260);
    set_hop(bunny, {random.direction() * speed, pick_spin(layer.layout())});
}

void read_switches(Layout layout, Family bunnies, Input input) {
    BunnySwitches& switches = layout.state<BunnySwitches>();
    if (input.pressed(Key::t)) {
        switches.turning = !switches.turning;
        layout.each(bunnies, [=](Instance bunny) {
            bunny.set_angle(0);
            set_hop(bunny, {hop_of(bunny).linear, pick_spin(layout)});
        });
    }
    if (input.pressed(Key::b)) {
        switches.by_velocity = !switches.by_velocity;
        layout.each(bunnies, [](Instance bunny) { set_hop(bunny, hop_of(bunny)); });
    }
}

// A headless run has no frame times, so its picture is the same every time.
std::string describe_bunnies(Layout layout) {
    constexpr std::size_t frames = 30;
    double seconds = 0;
    for (std::size_t ago = 0; ago < frames; ++ago) seconds += layout.engine().frame_time(ago);
    const bool timed = layout.engine().frame_time(frames - 1) > 0;
    const BunnySwitches& switches = layout.state<BunnySwitches>();
    return fmt::format("{} bunnies, {}, moved by {}{}", layout.count<Hop>() + layout.count<Velocity>(),
                       switches.turning ? "turning" : "upright",
                       switches.by_velocity ? "Velocity" : "the scene's loop",
                       timed ? fmt::format(": {:.1f} ms a frame", seconds * 1000 / frames) : "");
}

Exhibit build(const SceneContext& context) {
    Engine& engine = context.engine;
    const std::size_t count = context.settings.count("count");
    const BunnySwitches switches{context.settings.is_on("turn"), context.settings.is_on("velocity")};

    register_component<Hop>(engine, "Hop", {{"linear", &Hop::linear}, {"angular", &Hop::angular}});
    register_state<BunnySwitches>(
        engine, "BunnySwitches",
        {{"turning", &BunnySwitches::turning}, {"by_velocity", &BunnySwitches::by_velocity}});
    const Layout layout = engine.add_layout({.name = "bunnymark", .background = {70, 145, 63}});
    layout.state<BunnySwitches>() = switches;
    const Layer layer = layout.add_layer({.name = "bunnies"});
    const Family bunnies = engine.family("bunnies");
    const std::vector<ObjectType> breeds =
        define_frames(engine, {.name = "bunnies", .families = {bunnies}}, bunny_side);
    const Rect pen{Vec2(bunny_side / 2.0), Vec2(engine.config().viewport) - bunny_side / 2.0};
    for (std::size_t i = 0; i < count; ++i) add_bunny(layer, breeds, layout.random().point_in(pen));

    layout.on_tick([=](double dt) {
        layout.each<Hop>([=](Instance bunny, Hop& hop) {
            bunny.move_by(hop.linear * dt);
            bunny.set_angle(bunny.angle() + hop.angular * dt);
            bounce_inside(pen, bunny.position(), hop.linear);
        });
        layout.each<Velocity>([=](Instance bunny, Velocity& velocity) {
            bounce_inside(pen, bunny.position(), velocity.linear);
        });
    });
    layout.on_tick([=, input = engine.input()](double) {
        read_switches(layout, bunnies, input);
        const bool clicked = input.down(MouseButton::left);
        if (!clicked && !input.down(Key::space) && !input.down(PadButton::south)) return;
        const Vec2 source = clicked ? layer.from_screen(input.pointer()) : pen.center();
        const std::size_t born = std::min(litter, most_bunnies - layout.count(bunnies));
        for (std::size_t i = 0; i < born; ++i) add_bunny(layer, breeds, glm::clamp(source, pen.min, pen.max));
    });
    return {.layer = layer, .cells = CellKind::render, .overview_zoom = 0.5, .caption = describe_bunnies};
}

}  // namespace

SceneDef bunnymark_scene() {
    return {.name = "bunnymark",
            .summary = "As many bouncing bunnies as a frame has time for",
            .keys = {"Space\u00A0more", "T\u00A0turn", "B\u00A0built-in\u00A0Velocity"},
            .settings = {{"count", "1000", "Bunnies at the start", most_bunnies},
                         {"turn", "off", "on: the bunnies spin"},
                         {"velocity", "off", "on: Velocity moves them, and not the scene's own loop"}},
            .build = build};
}

}  // namespace sandbox
