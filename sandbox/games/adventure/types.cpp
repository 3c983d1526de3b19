// The types. Those with a capital are the entities of the LDtk projects, which find them by name.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {
namespace {

// A sprite's pivot is the middle of its footprint, which is all of it that collides.
ObjectType define_sprite(Engine& engine, const std::string& clip, Vec2 footprint, TypeDef def) {
    const ClipSet sprites = engine.state<Assets>().sprites;
    const Frame& frame = sprites.clip(clip).frames.front();
    def.shape = Shape::box(Rect::around(frame.origin.value(), footprint / Vec2(frame.image.size())));
    def.components.emplace_back(Animator(sprites, clip));
    return engine.define(def);
}

TypeDef enemy(const Assets& assets, const std::string& name, int health, double speed, double sight) {
    return {.name = name,
            .families = {assets.enemies},
            .components = {Enemy{.sight = sight}, Health{health, health}, SleepWhenFar{.distance = 24},
                           PathFollower{.max_speed = speed, .acceleration = 400, .deceleration = 600},
                           Crowd{.radius = 7}}};
}

void define_actors(Engine& engine, Assets& assets) {
    assets.enemies = engine.family("adventure.enemies");
    assets.hero = define_sprite(engine, "hero_idle_down", {10, 8}, {.name = "adventure.hero"});
    assets.slime = define_sprite(engine, "slime_idle", {12, 10}, enemy(assets, "Slime", 2, 30, 90));
    assets.bat = define_sprite(engine, "bat_fly", {12, 10}, enemy(assets, "Bat", 1, 62, 110));
    assets.skeleton =
        define_sprite(engine, "skeleton_idle_down", {12, 10}, enemy(assets, "Skeleton", 3, 42, 140));
    assets.warden = define_sprite(engine, "warden_sleep", {30, 14},
                                  {.name = "Boss",
                                   .components = {Warden{}, Health{12, 12}, Solid{},
                                                  PathFollower{.max_speed = 40, .acceleration = 200}}});
    assets.orb = define_sprite(
        engine, "orb", {6, 6},
        {.name = "adventure.orb",
         .components = {Bullet{.speed = 95, .range = 400, .face_motion = false, .targets = assets.hero}}});
    assets.person =
        define_sprite(engine, "keeper_idle", {12, 10}, {.name = "Person", .components = {Solid{}}});
}

void define_props(Engine& engine, Assets& assets) {
    const auto solid = [&](const std::string& name, const std::string& clip, Vec2 footprint) {
        return define_sprite(engine, clip, footprint, {.name = name, .components = {Solid{}}});
    };
    solid("Sign", "sign", {14, 8});
    assets.chest = solid("Chest", "chest_shut", {16, 12});
    assets.lock = solid("Lock", "lock_shut", {32, 16});
    assets.gate = solid("Gate", "gate_shut", {16, 16});
    assets.altar = solid("Altar", "altar", {16, 14});
    solid("Brazier", "brazier_lit", {12, 10});

    assets.breakables = engine.family("adventure.breakables");
    assets.pot = define_sprite(engine, "pot", {12, 12},
                               {.name = "Pot", .families = {assets.breakables}, .components = {Solid{}}});
    define_sprite(engine, "bush", {14, 14},
                  {.name = "Bush", .families = {assets.breakables}, .components = {Solid{}}});

    assets.crate =
        define_sprite(engine, "crate", {14, 14},
                      {.name = "Crate", .components = {Pushable{.max_speed = 42, .pushes = false}}});
    assets.plate = define_sprite(engine, "plate_up", {16, 16}, {.name = "Plate"});
    assets.pickup = define_sprite(engine, "coin", {12, 12}, {.name = "Pickup"});
    assets.lighthouse = define_sprite(engine, "lighthouse_dark", {1, 1}, {.name = "Lighthouse"});
    assets.door = engine.define({.name = "Door"});
}

}  // namespace

void define_types(Engine& engine, Assets& assets) {
    define_actors(engine, assets);
    define_props(engine, assets);
    assets.sprite = engine.define({.name = "Ambient", .collides = false});
    assets.marker = engine.define({.name = "adventure.marker", .collides = false});
}

}  // namespace sandbox::adventure
