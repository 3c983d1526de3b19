// A landscape of layers. The farther a layer is, the less it scrolls and the less it zooms.
#include "art.hpp"
#include "player.hpp"
#include "scene.hpp"

#include <array>

using namespace strata;

namespace sandbox {
namespace {

constexpr double art_scale = 2;
constexpr double gem_spacing = 240;
constexpr double margin = 2048;  // scenery beyond the path's ends, for the view to see when zoomed out
constexpr double path_y = 412;

// A picture that repeats along a layer of its own.
struct Strip {
    const char* picture;
    double nearness;  // the layer's parallax: 0 at the horizon, 1 at the path
    double top;
};

constexpr std::array distant_strips{Strip{"peaks", 0.08, 96}, Strip{"ridges", 0.18, 200},
                                    Strip{"far-woods", 0.35, 252}, Strip{"near-woods", 0.6, 258}};
constexpr Strip ground{"ground", 1, 376};
constexpr Strip reeds{"reeds", 1.5, 392};

Layer add_scenery_layer(Layout layout, const char* name, double nearness) {
    return layout.add_layer({.name = name,
                             .parallax = {nearness, 1},
                             .zoom_rate = glm::min(nearness, 1.0),
                             .render_cells = RenderCells::automatic,
                             .collides = false});
}

void add_strip(Engine& engine, Layout layout, const Strip& strip, double path_length) {
    const Layer layer = add_scenery_layer(layout, strip.picture, strip.nearness);
    const Image image = load_picture(engine, strip.picture);
    const Vec2 size = Vec2(image.size()) * art_scale;
    const ObjectType type =
        define_type(engine, {.name = strip.picture, .image = image, .size = size, .origin = {0, 0}});

    // Under each copy its last row is stretched, so that no gap opens between layers as they zoom.
    const Image last_row = image.region({0, image.size().y - 1}, {image.size().x, 1});
    const double depth = strip.nearness < 1 ? 64 : 256;
    const auto copies = static_cast<int>((path_length * strip.nearness + 2 * margin) / size.x) + 1;
    for (int copy = 0; copy < copies; ++copy) {
        const double left = copy * size.x - margin;
        layer.spawn(type, {left, strip.top});
        layer.spawn(type, {left, strip.top + size.y}, {.size = {size.x, depth}}).set_image(last_row);
    }
}

void add_clouds(Engine& engine, Layout layout, double path_length, Random& random) {
    constexpr double nearness = 0.04;
    constexpr double spacing = 270;
    const Layer layer = add_scenery_layer(layout, "clouds", nearness);
    layer.set_opacity(0.85);
    const auto types = define_frames(engine, {.name = "clouds", .size = Vec2{96, 28} * art_scale}, 96);
    const auto count = static_cast<int>((path_length * nearness + 2 * margin) / spacing);
    for (int i = 0; i < count; ++i) {
        const Vec2 position = random.point_in(Rect::around({i * spacing - margin, 85}, {140, 100}));
        layer.spawn(random.pick(types), position);
    }
}

void add_plants(Engine& engine, Layer layer, double path_length, Random& random) {
    const Vec2 size = Vec2{24, 24} * art_scale;
    const auto types = define_frames(engine, {.name = "plants", .size = size, .origin = {0.5, 1}}, 24);
    const Rect verge{{-margin, 392}, {path_length + margin, 398}};
    for (int left = static_cast<int>(verge.size().x / 90); left > 0; --left) {
        const Vec2 position = glm::floor(random.point_in(verge));
        layer.spawn(random.pick(types), position);
    }
}

// A collected gem flies up in a flash and is gone.
void collect(Layout layout, Instance gem) {
    gem.set_collides(false);
    gem.set_flash({255, 251, 224, 170});
    const auto vanish = [=](double dt) {
        gem.move_by({0, -220 * dt});
        gem.set_angle(gem.angle() + 540 * dt);
        gem.set_opacity(gem.opacity() - 2 * dt);
        if (gem.opacity() == 0) gem.destroy();
    };
    layout.on_tick(vanish).until_destroyed(gem);
}

Exhibit build(const SceneContext& context) {
    Engine& engine = context.engine;
    const std::size_t count = context.settings.count("count");
    const double path_length = gem_spacing * static_cast<double>(count + 1);

    const Layout layout = engine.add_layout({.name = "parallax"});
    Random& random = layout.random();
    add_backdrop(engine, layout, "sky");
    add_clouds(engine, layout, path_length, random);
    for (const Strip& strip : distant_strips) add_strip(engine, layout, strip, path_length);
    add_strip(engine, layout, ground, path_length);
    const Layer path = layout.add_layer({.name = "path", .render_cells = RenderCells::on});
    add_strip(engine, layout, reeds, path_length);

    add_plants(engine, path, path_length, random);
    const Family gems = engine.family("gems");
    const auto gem_types = define_gems(engine, "gold", gems);
    for (std::size_t i = 1; i <= count; ++i) {
        const Vec2 position{gem_spacing * static_cast<double>(i), path_y - random.uniform(44, 60)};
        path.spawn(random.pick(gem_types), position, {.size = {28, 28}});
    }

    const Rect walkway{{0, path_y}, {path_length, path_y}};
    const Instance player =
        spawn_player(context, path, {.start = walkway.min, .area = walkway, .scale = art_scale});
    layout.on_collision(player.type(), gems, [=](Instance, Instance gem) { collect(layout, gem); });

    const Camera camera = layout.camera();
    const auto focus = [=] { return Vec2{player.position().x + 100, camera.center().y}; };
    camera.teleport(focus());
    layout.on_tick([=](double) { camera.set_center(focus()); }, Phase::late);
    return {.layer = path, .cells = CellKind::render, .overview_zoom = 0.65};
}

}  // namespace

SceneDef parallax_scene() {
    return {.name = "parallax",
            .summary = "A walk past nine layers of landscape, collecting gems",
            .keys = {"Arrows walk"},
            .settings = {{"count", "100", "Gems; the path grows to keep their spacing", 100'000}},
            .build = build};
}

}  // namespace sandbox
