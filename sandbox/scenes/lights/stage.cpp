// The art with its normal maps, and the layers with their effects.
#include "art.hpp"
#include "scenes/lights/cloister.hpp"

#include <strata/formats/sheet.hpp>

namespace sandbox::cloister {
namespace {

// Threads of light that drift over water, in whole pixels of the art.
constexpr const char* ripples_shader = R"(
    vec4 shade(Pixel p) {
        vec2 place = floor(p.world) * vec2(0.07, 0.22);
        float swell = noise(place + time * vec2(0.3, 0.2)) + noise(place * 1.7 - time * vec2(0.4, -0.1));
        float crest = step(abs(swell - 1.0), 0.035) + 0.35 * step(abs(swell - 1.0), 0.12);
        vec4 color = image(p.uv);
        return color + vec4(glint.rgb * crest * color.a, 0.0);
    })";

Image load_with_normals(Engine& engine, const std::string& name) {
    const Image image = load_picture(engine, "lights/" + name);
    engine.set_normal_map(image, load_picture(engine, "lights/" + name + "-normals"));
    return image;
}

}  // namespace

Image Stage::picture(std::string_view clip) const {
    return layout.random().pick(clips.clip(clip).frames).image;
}

Instance Stage::add(Layer layer, std::string_view clip, Vec2 foot) const {
    const Image image = picture(clip);
    const Instance thing = layer.spawn(prop, foot, {.size = image.size()});
    thing.set_image(image);
    return thing;
}

Instance Stage::add_light(Vec2 at, const LightDef& def) const {
    const Instance light = glows.spawn(lamp, at);
    light.add(Light(def));
    return light;
}

Instance Stage::add_halo(Vec2 at, double width, Color color) const {
    const Instance halo = glows.spawn(lamp, at, {.size = {width, width}});
    halo.set_image(picture("halo"));
    halo.set_blend(Blend::additive);
    halo.set_tint(color);
    return halo;
}

Stage set_stage(Engine& engine, const std::string& name, Vec2 size) {
    register_component<Wisp>(engine, "Wisp");
    const Layout layout =
        engine.add_layout({.name = name, .background = {5, 6, 16}, .ambient = {36, 42, 88}});
    layout.set_views(
        {{.effects = {Effect(engine.material("bloom"), {{"threshold", 0.72}, {"intensity", 0.55}}),
                      Effect(engine.material("vignette"), {{"color", Color{4, 3, 18}}})}}});
    const auto add_layer = [&](LayerDef def) {
        def.scale = 2;
        def.pixel_snap = true;
        return layout.add_layer(def);
    };
    const ObjectType masonry = define_type(engine, {.name = "masonry", .origin = {0, 0}});
    const Tileset blocks(
        {name + "/wall", cut_tiles(load_with_normals(engine, "wall"), {.cell_size = {tile, tile}})});
    load_with_normals(engine, "props");  // the sheet's frames are regions of it

    Stage stage{
        .layout = layout,
        .clips = load_sheet(engine, assets_folder() / "lights" / "props.json", {.name = name}).clips,
        .prop = define_type(engine, {.name = "prop", .origin = {0.5, 1}, .collides = false}),
        .lamp = define_type(engine, {.name = "lamp", .collides = false}),
        .ripples = engine.define_material(
            {.name = name + "/ripples", .source = ripples_shader, .params = {{"glint", Color{12, 26, 34}}}}),
        .floor = add_layer({.name = "floor", .lit = true}),
        .water = add_layer({.name = "water", .lit = true}),
        .reflections =
            add_layer({.name = "reflections",
                       .opacity = 0.85,
                       .effects = {Effect(engine.material("wave"), {{"wavelength", 14}, {"speed", 0.6}})}}),
        .things = add_layer({.name = "things", .y_sort = true, .lit = true}),
        .glows = add_layer({.name = "glows"}),
        .wall_tops = {},
        .wall_faces = {}};
    stage.reflections.set_mask(stage.water);

    const Instance paving = stage.floor.spawn(masonry, {0, 0}, {.size = size});
    paving.set_image(load_with_normals(engine, "floor"));
    paving.add(TiledBackground());
    for (Instance* wall : {&stage.wall_faces, &stage.wall_tops}) {
        *wall = stage.floor.spawn(masonry, {0, 0});
        wall->add(Tilemap({.tileset = blocks, .cells_collide = true}));
        wall->add(Solid{});
    }
    // Only the tops cast shadows, so a torch on a wall's face shines out into its court.
    stage.wall_tops.add(Occluder{});
    return stage;
}

}  // namespace sandbox::cloister
