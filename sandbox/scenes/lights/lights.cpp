// A pilgrim carries a lantern through a ruined cloister. A frame costs only the lights that are in view,
// however many courts there are.
#include "art.hpp"
#include "scene.hpp"
#include "scenes/lights/cloister.hpp"

#include <cmath>

namespace sandbox::cloister {
namespace {

constexpr Color lantern_light{255, 176, 72};

void add_pilgrim(const Stage& stage, Vec2 foot, const Rect& world) {
    const Instance pilgrim = stage.add(stage.things, "pilgrim", foot);
    pilgrim.set_shape(Shape::box({{0.2, 0.75}, {0.8, 1}}));
    pilgrim.set_collides(true);
    pilgrim.add(TopDown{.max_speed = 90, .move_action = "steer"});
    pilgrim.add(KeepInside{.rect = world});
    pilgrim.add(Animator(stage.clips, "pilgrim"));

    const Vec2 hand = foot + Vec2{7, -6};
    const Instance lantern = stage.add(stage.glows, "lantern", hand + Vec2{0, 3});
    stage.add_halo(hand, 22, {100, 64, 20}).set_parent(lantern);
    lantern.set_parent(pilgrim);
    // These are over its feet, which no wall lets in.
    const Vec2 source = foot - Vec2{0, 3};
    const Instance glow = stage.add_light(source, {.radius = 36, .color = lantern_light, .intensity = 0.6});
    glow.set_parent(pilgrim);
    const Instance beam = stage.add_light(
        source,
        {.radius = 190, .color = lantern_light, .intensity = 1.35, .cone = 64, .height = 60, .softness = 3});

    const Camera camera = stage.layout.camera();
    const auto follow = [=](double dt) {
        const auto& walker = std::as_const(pilgrim).get<TopDown>();
        play_clip(pilgrim, walker.velocity == Vec2{} ? "pilgrim" : "pilgrim walking");
        if (walker.facing.x != 0) pilgrim.set_scale({walker.facing.x < 0 ? -1 : 1, 1});
        const double off_course = std::remainder(angle_of(walker.facing) - beam.angle(), 360);
        if (std::abs(off_course) > 0.1) beam.set_angle(beam.angle() + off_course * std::min(10 * dt, 1.0));
        beam.set_position(glow.position());  // as a child it would be mirrored with the pilgrim
        if (walker.velocity == Vec2{}) return;
        const Vec2 ahead = pilgrim.position() + walker.facing * 80.0;
        camera.move_by((ahead - camera.center()) * std::min(2 * dt, 1.0));
    };
    stage.layout.on_tick(follow, Phase::late);
}

Exhibit build(const SceneContext& context) {
    const double courts = static_cast<double>(context.settings.count("count")) / lights_in_a_court;
    const int across = std::max(1, static_cast<int>(std::ceil(std::sqrt(courts))));
    const Rect world{{0, 0}, court_size * static_cast<double>(across)};

    const Stage stage = set_stage(context.engine, "lights", world.size());
    // The middle one comes first, so that it looks the same in a cloister of any size.
    const int middle = across / 2;
    for (int row = 0; row < across; ++row) {
        for (int column = 0; column < across; ++column)
            build_court(stage, {(middle + column) % across, (middle + row) % across});
    }

    const Vec2 corner = court_size * static_cast<double>(middle);
    add_pilgrim(stage, corner + Vec2{80, 194}, world);
    stage.layout.camera().teleport(corner + Vec2{232, 130});
    return {.layer = stage.glows, .cells = CellKind::render, .overview_zoom = 0.25};
}

}  // namespace
}  // namespace sandbox::cloister

sandbox::SceneDef sandbox::lights_scene() {
    return {.name = "lights",
            .summary = "Torches, shadows and reflections in a vast cloister",
            .keys = {"Arrows walk"},
            .settings = {{"count", "8000", "Lights; the cloister grows to hold them", 500'000}},
            .build = cloister::build};
}
