// One of each thing that brings a scene to life: a clip, tweens, particles, a nine-patch and text.
#include "art.hpp"
#include "scene.hpp"

using namespace strata;

namespace sandbox {
namespace {

constexpr Color gold{247, 197, 72}, ink{11, 13, 30};
constexpr std::string_view speech =
    "This panel is a nine-patch, and a tween is changing its size. The text wraps again as it "
    "goes.\n\n¡Olé! Ça va? Grüße, smørbrød ♥";

// A frame of two rings, without its corner pixels.
Image make_frame(Engine& engine) {
    constexpr int side = 7;
    std::vector<Color> pixels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::ivec2 inset = glm::min(glm::ivec2{x, y}, side - 1 - glm::ivec2{x, y});
            const int ring = std::min(inset.x, inset.y);
            pixels.push_back(inset == glm::ivec2{} ? Color{.a = 0}
                             : ring == 0           ? gold
                             : ring == 1           ? ink
                                                   : Color{41, 40, 83});
        }
    }
    return engine.make_image({side, side}, pixels);
}

void add_panel(Engine& engine, Layer layer, ObjectType label) {
    const TweenOptions endless{.times = forever, .ping_pong = true};
    const Instance panel = layer.spawn(define_type(engine, {.name = "panel", .image = make_frame(engine)}),
                                       {590, 265}, {{400, 170}});
    panel.add(NinePatch{{.borders = {3, 3, 3, 3}, .scale = 3}});
    const Instance words = layer.spawn(label, panel.position(), {panel.size() - 36.0});
    words.add(Text{speech, {.scale = 2, .vertical_align = VerticalAlign::center, .shadow = ink}});
    for (const Instance part : {panel, words})
        start_tween(part, {.size = Vec2{-150, 70}, .relative = true, .duration = 3}, endless);
}

void add_juggler(Engine& engine, Layer layer) {
    const FrameGrid sheet{.image = load_picture(engine, "player"),
                          .cell_size = load_frames(engine, "player", 24).front().size()};
    const ClipSet clips =
        define_clips(engine, "juggler", {{.name = "walk", .frames = sheet.range(1, sheet.cell_count() - 1)}});
    const Instance juggler = layer.spawn(define_type(engine, {.name = "juggler"}), {210, 275});
    juggler.add(Animator{clips});
    juggler.set_scale({4, 4});

    const Instance hub =
        layer.spawn(define_type(engine, {.name = "hub", .collides = false}), juggler.position());
    const ObjectType sparks = define_type(engine, {.name = "sparks", .collides = false});
    for (double angle = 0; const ObjectType type : define_gems(engine, "gold", engine.family("gems"))) {
        const Vec2 place = hub.position() + heading(angle += 90) * 120.0;
        const Instance trail = layer.spawn(sparks, place);
        trail.add(ParticleEmitter{{.rate = 70,
                                   .speed = {10, 50},
                                   .gravity = {0, 60},
                                   .size = {3, 6},
                                   .color = gold,
                                   .end_color = Color{232, 71, 74},
                                   .end_opacity = 0}});
        trail.set_blend(Blend::additive);
        trail.set_parent(hub);
        layer.spawn(type, place, {{36, 36}}).set_parent(hub);
    }
    start_tween(hub, {.angle = 360, .duration = 5}, {.times = forever});
}

Exhibit build(const SceneContext& context) {
    Engine& engine = context.engine;
    const Layout layout = engine.add_layout({.name = "showcase"});
    add_backdrop(engine, layout, "night");
    const Layer layer = layout.add_layer({.name = "stage"});
    const ObjectType label = define_type(engine, {.name = "label", .collides = false});

    layer.spawn(label, {427, 40})
        .add(Text{"Strata",
                  {.scale = 6,
                   .color = gold,
                   .align = Align::center,
                   .outline = ink,
                   .shadow = Color{118, 26, 58}}});
    add_panel(engine, layer, label);
    add_juggler(engine, layer);
    return {.layer = layer, .cells = CellKind::render, .overview_zoom = 0.5};
}

}  // namespace

SceneDef showcase_scene() {
    return {.name = "showcase",
            .summary = "Animation, tweens, particles, a nine-patch and text",
            .keys = {},
            .settings = {},
            .build = build};
}

}  // namespace sandbox
