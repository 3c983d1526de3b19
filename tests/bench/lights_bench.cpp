// What lights, shadows and materials cost to submit.
#include "screen.hpp"

#include <strata/strata.hpp>

namespace bench {
namespace {

using namespace strata;

struct LitStage {
    explicit LitStage(SharedScreen on) : screen(std::move(on)), renderer(engine, screen->sdl) {}

    std::uint64_t step() {
        engine.tick();
        renderer.draw(layout);
        screen->finish();
        return layout.stats().lights_drawn;
    }
    std::string note() const {
        const Stats stats = layout.stats();
        return std::to_string(stats.lights_traced) + " traced, " + std::to_string(stats.draw_calls) +
               " draw calls";
    }

    SharedScreen screen;
    Engine engine{{.viewport = Screen::size}};
    Layout layout = engine.add_layout({.name = "race"});
    Layer layer = layout.add_layer({.name = "all", .lit = true});
    Image image = engine.make_image({image_side, image_side}, strip(0, 1));
    Renderer renderer;
};

// In view are 200 lights, 150 turned crates and a map of walls. The rest are far away, half lights and half
// crates, and are spawned in between.
struct Lamps : LitStage {
    Lamps(SharedScreen on, int count, bool move, double softness = 0) : LitStage(std::move(on)) {
        const ObjectType lamp =
            engine.define({.name = "lamp", .components = {Light({.softness = softness})}});
        const ObjectType crate = engine.define({.name = "crate", .image = image, .components = {Occluder{}}});
        const Rect view{{0, 0}, Screen::size};
        Random near(1), far(2);
        const Instance map = layer.spawn(engine.define({.name = "map", .components = {Occluder{}}}), {0, 0});
        auto& tiles =
            map.add(Tilemap({.tileset = Tileset({"walls", cut_tiles(image, {})}), .cells_collide = true}));
        for (int wall = 0; wall < 60; ++wall)
            tiles.fill({near.point_in(view) / 16.0, wall % 2 == 0 ? glm::ivec2{6, 1} : glm::ivec2{1, 6}},
                       {1});

        constexpr int in_view = 350;
        for (int at = 0; at < count; ++at) {
            const int every = count / in_view;
            if (at % every != 0 || at / every >= in_view) {
                layer.spawn(at % 2 == 0 ? lamp : crate, far.point_in({{3000, 0}, {70'000, 70'000}}));
            } else if (at / every % 7 < 4) {
                lamps.push_back(layer.spawn(lamp, near.point_in(view)));
            } else {
                layer.spawn(crate, near.point_in(view), {.angle = near.uniform(0, 90)});
            }
        }
        if (!move) return;
        layout.on_tick([this](double) {
            for (const Instance each : lamps)
                each.set_position(each.position() + heading(layout.time() * 360));
        });
    }

    std::vector<Instance> lamps;
};

// 10,000 sprites in view, plain or each with its own values for one material.
struct Dissolving : LitStage {
    Dissolving(SharedScreen on, bool shaded) : LitStage(std::move(on)) {
        layer.set_lit(false);
        const ObjectType type = engine.define({.name = "sprite", .image = image});
        Random random(1);
        for (int at = 0; at < 10'000; ++at) {
            const Instance sprite = layer.spawn(type, random.point_in({{0, 0}, Screen::size}));
            if (shaded) sprite.add(Effect(engine.material("dissolve"), {{"amount", at / 10'000.0}}));
        }
    }
};

bool add_lamp_race(const std::string& name, bool move) {
    const auto sizes = [move] {
        const SharedScreen shared = std::make_shared<const Screen>();
        return std::vector{contender<Lamps>("among 1,000", shared, 1'000, move),
                           contender<Lamps>("among 1,000,000", shared, 1'000'000, move),
                           contender<Lamps>("soft, among 1,000", shared, 1'000, move, 6)};
    };
    return add_race({.name = name,
                     .contenders = sizes,
                     .goals = {{"among 1,000,000", 1.3, Goal::times_the_time, {"among 1,000"}}}});
}

std::vector<Contender> materials() {
    const SharedScreen shared = std::make_shared<const Screen>();
    return {contender<Dissolving>("plain", shared, false), contender<Dissolving>("dissolving", shared, true)};
}

const bool added_lights = add_lamp_race("200 still lights with shadows", false) &&
                          add_lamp_race("200 moving lights with shadows", true) &&
                          add_race({.name = "10,000 sprites with a material", .contenders = materials});

}  // namespace
}  // namespace bench
