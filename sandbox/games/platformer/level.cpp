// From the Tiled map to a game: each object's class gives its type, and its properties its behaviour.
#include "games/platformer/effects.hpp"
#include "games/platformer/world.hpp"

#include <cmath>

namespace sandbox::fox {
namespace {

// Distances in the map's properties are in tiles.
double distance_property(const LevelObject& object, std::string_view name) {
    return 16 * object.properties.get(name, 0.0);
}

void bring_to_life(Instance thing, const LevelObject& object) {
    const Types& types = assets_of(thing.layout()).types;
    const ObjectType type = thing.type();
    if (type == types.hero) {
        make_hero(thing);
    } else if (type == types.boar) {
        const double x = thing.position().x, range = distance_property(object, "range");
        thing.set_flip(true, false);
        thing.add(Boar{.left = x - range, .right = x + range});
        thing.add(Platformer{
            .max_speed = 150, .acceleration = 500, .deceleration = 600, .read_input = false, .facing = -1});
    } else if (type == types.spitter) {
        thing.add(Spitter{});
    } else if (type == types.raft) {
        const double rise = distance_property(object, "rise");
        thing.add(Sine{.property = rise > 0 ? SineProperty::y : SineProperty::x,
                       .period = object.properties.get("seconds", 4.0),
                       .magnitude = rise > 0 ? rise : distance_property(object, "across"),
                       .phase = object.properties.get("phase", 0.0)});
    } else if (type == types.wasp) {
        thing.set_flip(true, false);
        thing.add(Sine{.property = SineProperty::y, .period = 2.2, .magnitude = 22});
    } else if (type == types.butterfly) {
        thing.add(
            Sines{{{.period = 7, .magnitude = 26, .random_phase = true},
                   {.property = SineProperty::y, .period = 1.7, .magnitude = 7, .random_phase = true}}});
    } else if (type == types.coin) {  // a row of them turns as a wave
        animation_of(thing).set_frame(7 - static_cast<int>(std::abs(thing.position().x) / 16) % 8);
    } else if (type == types.gem) {
        add_glow(thing.layer(), thing.position(), 64, ink::blue).set_parent(thing);
        thing.add(Effect(thing.layout().engine().material("shine"), {{"period", 1.4}}));
        thing.add(Sine{.property = SineProperty::y, .period = 2, .magnitude = 3});
    } else if (type == types.spray) {
        add_spray(thing);
    }
}

}  // namespace

Level load_valley(const GameContext& context) {
    return load_level(context.engine, context.assets / "platformer" / "valley.tmx",
                      {.solid_layers = {"Ground"}, .tilemap_type = load_assets(context).types.tiles});
}

void furnish(const Level& level) {
    const Layout layout = level.layout;
    layout.set_bounds(level.bounds);
    layout.camera().set_zoom(zoom);
    level.tilemap("Planks").add(JumpThrough{});
    level.tilemap("Water").set_opacity(0.88);
    layout.add_layer({.name = "Effects", .collides = false});

    const Types& types = assets_of(layout).types;
    auto& progress = layout.state<Progress>();
    progress.all_coins = static_cast<int>(layout.count(types.coin));
    progress.all_gems = static_cast<int>(layout.count(types.gem));
    for (const Instance thing : level.objects) bring_to_life(thing, thing.get<LevelObject>());
    for (const double x : {level.bounds.min.x - 8, level.bounds.max.x + 8}) {  // nobody leaves the map
        const Instance wall = layout.layer("Things").spawn(types.effect, {x, level.bounds.center().y},
                                                           {.size = {16, level.bounds.size().y}});
        wall.set_collides(true);
        wall.add(Solid{});
    }

    add_backdrop(level);
    plant_scenery(level);
    add_weather(level);
    add_hud(layout);
}

}  // namespace sandbox::fox
