// A small save runs faster, and a change in one is likelier to matter. A save leaves out the fields that have
// their usual values, so the layouts that are made here have unusual ones.
#include "fuzz/save_seeds.hpp"

#include "formats/save_header_bytes.hpp"
#include "fuzz/files.hpp"
#include "replay/random_game/random_game.hpp"
#include "support/text_files.hpp"

#include <strata/formats.hpp>

namespace strata::fuzz {

namespace {

std::string contents_after(int ticks, Layout layout) {
    layout.engine().go_to(layout);
    for (; ticks > 0; --ticks) layout.engine().tick();
    return as_text(take_snapshot(layout).bytes());
}

// One instance that has a T, with its children, and the tilemap and navigation grid if it needs them.
template <class T> std::string excerpt(Engine& engine, const Snapshot& whole, bool with_ground = false) {
    const Layout layout = restore_snapshot(engine, whole);
    Instance kept;
    layout.each<T>([&](Instance each, T&) { kept = each; });
    require(static_cast<bool>(kept), "the saved game has what an excerpt asks for");
    layout.each(Filter::all(), [&](Instance each) {
        const bool is_ground = each.type() == engine.type("ground");
        if (each != kept && each.parent() != kept && !(with_ground && is_ground)) each.destroy();
    });
    return contents_after(1, layout);
}

struct Gallery {
    Instance put(std::string_view type = "decor") const { return layer.spawn(engine.type(type), {30, 40}); }

    Engine& engine;
    Layout layout = engine.add_layout({.name = "gallery", .bounds = Rect{{0, 0}, {100, 80}}});
    Layer layer = layout.add_layer({.name = "main", .y_sort = true, .pixel_snap = true});
};

Layout graphics(const Gallery& gallery) {
    gallery.put().add(RectGraphic({.fill = {200, 0, 0}, .outline_width = 1}));
    gallery.put().add(CircleGraphic({.outline_width = 2}));
    gallery.put().add(LineGraphic({.points = {{0, 0}, {1, 0}, {1, 1}}}));
    gallery.put().add(NinePatch({.borders = {1, 1, 1, 1}, .edges = PatchFill::tile}));
    gallery.put().add(TiledBackground({.endless_x = true}));
    gallery.put().add(Text("a b\nc", {.scale = 2,
                                      .align = Align::center,
                                      .vertical_align = VerticalAlign::bottom,
                                      .line_spacing = 1,
                                      .letter_spacing = 1,
                                      .outline = Color{},
                                      .shadow = Color{},
                                      .shadow_offset = {2, 2}}));
    gallery.layout.set_views({{}, {.camera = gallery.layout.add_camera(), .layers = {gallery.layer}}});
    return gallery.layout;
}

Layout particles(const Gallery& gallery) {
    gallery.put().add(ParticleEmitter({.rate = 30,
                                       .duration = 2,
                                       .burst = 1,
                                       .max_particles = 9,
                                       .follow = true,
                                       .area = {2, 3},
                                       .launch_angle = 1,
                                       .spread = 9,
                                       .speed = {1, 2},
                                       .gravity = {0, 1},
                                       .drag = 1,
                                       .lifetime = {1, 2},
                                       .size = {1, 2},
                                       .end_size = RandomRange{2, 3},
                                       .opacity = {0.5, 1},
                                       .angle = {1, 2},
                                       .spin = {1, 2},
                                       .face_motion = true}));
    return gallery.layout;
}

Layout motion(const Gallery& gallery) {
    const Instance parent = gallery.put("walker"), child = gallery.put("shot");
    for (const Instance each : {parent, child}) {
        each.set_angle(10);
        each.set_size({9, 7});
        each.set_scale(each == parent ? Vec2{2, 3} : Vec2{1, 2});
        each.set_origin({0.25, 1});
        each.set_opacity(0.5);
        each.set_blend(Blend::additive);
    }
    parent.set_shape(Shape::polygon({{0, 0}, {1, 0}, {0.5, 0.25}, {0, 1}}));
    child.set_shape(Shape::box({{0, 0}, {0.5, 1}}));
    attach_to_point(child, parent, "head");
    play_clip(parent, "hop").set_speed(9);
    start_tween_sequence(parent,
                         {{.y = -60, .angle = 5, .relative = true, .duration = 0.03},
                          {.size = Vec2{4, 4}, .tint = Color{}, .value = 2, .duration = 0.02, .delay = 0.01}},
                         {.tag = "lift", .times = 3, .ping_pong = true, .start_value = 1});
    repeat_timer(child, 0.01, "often", 50);
    start_timer(gallery.layout, 1, "later").set_paused(true);
    return gallery.layout;
}

Layout behaviors(const Gallery& gallery) {
    const Instance wall = gallery.put("platform"), mover = gallery.put("shot");
    wall.add(Solid{});
    wall.add(Sine{.magnitude = 3});
    mover.add(TopDown{.steer = {1, 0}});
    mover.add(Wrap{});
    mover.add(CameraShake{});
    gallery.put("unit").add(KeepInside{});
    gallery.put("unit").add(DestroyOutside{});
    gallery.put("unit").add(Velocity{{3, 4}, 5});
    gallery.put("turret");
    return gallery.layout;
}

Layout tiles(const Gallery& gallery) {
    const Image image = gallery.put().image();
    const TileDef rich{.image = image,
                       .size = {9, 9},
                       .offset = {1, 2},
                       .shapes = {{Shape::circle(), {{1, 1}, {8, 8}}}},
                       .frames = {{image, 0.01}, {image, 0.02}}};
    const Instance ground = gallery.put("ground");
    ground
        .add(Tilemap({.tileset = Tileset({"rich", {rich, {.cell_collides = true}}}),
                      .grid = {.orientation = TileOrientation::hexagonal, .hex_side = 8}}))
        .fill({{-1, 0}, {2, 1}}, {1});
    ground.add(NavGrid({.area = {{0, 0}, {96, 96}}, .cell_size = 16, .budget = 4}));
    gallery.put("unit").get<PathFollower>().go_to({90, 90});
    gallery.put("unit").get<PathFollower>().flow_to({5, 90});
    return gallery.layout;
}

// Two layouts whose instances' ids alternate, with a handle from one into the other.
std::string whole_game() {
    Engine engine;
    test::prepare_random_game(engine);
    const Layer north = engine.add_layout({}).add_layer({}), south = engine.add_layout({}).add_layer({});
    const Instance far = north.spawn(engine.type("shot"), {});
    south.spawn(engine.type("shot"), {}).add(Bullet{.shooter = far});
    start_timer(north.spawn(engine.type("walker"), {}), 1, "nap");
    engine.state<test::Chronicle>().ticks = 1;
    return as_text(take_snapshot(engine).bytes());
}

SaveHeader seed_header() {
    return {.level = "cave",
            .play_time = 9,
            .notes = {{"hero", "Ada"}},
            .thumbnail = {{32, 24}, std::vector<Color>(768)}};
}

std::string with_header() {
    Engine engine;
    engine.add_layout({});
    save_game(engine, scratch_file("seed.save"), {.header = seed_header()});
    const std::string file = test::read_text(scratch_file("seed.save"));
    std::filesystem::remove(scratch_file("seed.save"));
    return file;
}

}  // namespace

Layout prepare_for_save_seeds(Engine& engine) {
    static const std::string project = written_seeds("maps").at("ldtk");
    test::prepare_random_game(engine);
    return load_level(engine, Bundle(project).first()).layout;
}

Seeds save_seeds() {
    const std::string fixture = "tests/replay/random_game/saves/version-1.save";
    const Snapshot old = load_snapshot(PROJECT_FOLDER "/" + fixture);
    Engine engine;
    const Layout level = prepare_for_save_seeds(engine);
    return {{"version-1-packed", project_file(fixture)},
            {"version-1", as_text(old.bytes())},
            {"platformer", excerpt<Platformer>(engine, old, true)},
            {"bullet", excerpt<Bullet>(engine, old, true)},
            {"camera", excerpt<CameraFollow>(engine, old)},
            {"sines", excerpt<Sines>(engine, old)},
            {"fade", excerpt<Fade>(engine, old)},
            {"graphics", contents_after(0, graphics({engine}))},
            {"particles", contents_after(3, particles({engine}))},
            {"motion", contents_after(1, motion({engine}))},
            {"behaviors", contents_after(1, behaviors({engine}))},
            {"tiles-searching", contents_after(2, tiles({engine}))},
            {"tiles-walking", contents_after(30, tiles({engine}))},
            {"level", contents_after(0, level)},
            {"whole-game", whole_game()},
            {"version-2-packed", with_header()},
            {"header", detail::save_header_bytes(seed_header())}};
}

}  // namespace strata::fuzz
