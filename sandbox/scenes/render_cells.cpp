// A wide meadow of still sprites. With render cells a frame considers only those near the view, however
// many there are; switch them off to see it consider them all.
#include "art.hpp"
#include "player.hpp"
#include "scene.hpp"

#include <cmath>

using namespace strata;

namespace sandbox {
namespace {

constexpr Vec2 room_for_30000{6400, 6400};
constexpr Color grass{70, 145, 63};

// The share of the sprites near a point that are trees: none in the clearings, most in the groves.
double woodedness(Vec2 from_center) {
    const Vec2 p = from_center / 140.0;
    const double waves = portable::cos(p.x + 1.7 * portable::sin(p.y * 0.43)) +
                         portable::cos(p.y + 1.3 * portable::sin(p.x * 0.57));
    return 0.22 - 0.33 * waves;
}

Exhibit build(const SceneContext& context) {
    Engine& engine = context.engine;
    const std::size_t count = context.settings.count("count");
    const Rect world{{0, 0}, room_for_30000 * std::sqrt(static_cast<double>(count) / 30'000)};

    const Layout layout = engine.add_layout({.name = "render-cells", .background = grass});
    const Layer meadow = layout.add_layer(
        {.name = "meadow", .render_cells = RenderCells::on, .y_sort = true, .pixel_snap = true});

    // Origins are at the roots, so that sorting by y puts the player behind a tree or in front of it.
    const auto trees = define_frames(engine, {.name = "trees", .origin = {0.5, 60.0 / 64}}, 48);
    const auto plants = define_frames(engine, {.name = "plants", .origin = {0.5, 22.0 / 24}}, 24);
    Random& random = layout.random();
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 position = glm::floor(random.point_in(world));
        const bool is_tree = random.chance(woodedness(position - world.center()));
        meadow.spawn(random.pick(is_tree ? trees : plants), position);
    }

    const Instance player = spawn_player(context, meadow, {.start = world.center(), .area = world});
    layout.camera().teleport(player.position());
    layout.on_tick([=](double) { layout.camera().set_center(player.position()); }, Phase::late);
    return {.layer = meadow, .cells = CellKind::render};
}

}  // namespace

SceneDef render_cells_scene() {
    return {.name = "render-cells",
            .summary = "A player walks through a meadow of still sprites",
            .keys = {"Arrows walk"},
            .settings = {{"count", "30000", "Sprites; the world grows to keep their density", 4'000'000}},
            .build = build};
}

}  // namespace sandbox
