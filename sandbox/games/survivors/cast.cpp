#include "games/survivors/cast.hpp"

#include "games/survivors/night.hpp"

#include <strata/formats/sheet.hpp>

namespace sandbox::survivors {
namespace {

void define_creatures(Engine& engine, Cast& cast) {
    cast.horde = engine.family("survivors.horde");
    for (std::size_t index = 0; index < breeds.size(); ++index) {
        const Breed& breed = breeds.at(index);
        // Its shape is its whole picture, which would catch on graves. Their soft circles steer it round
        // them.
        cast.monsters.at(index) = engine.define(
            {.name = std::string("survivors.") + breed.name,
             .image = cast.picture(breed.name),
             .origin = {0.5, 0.9},  // at its feet, which are what y-sorting compares
             .families = {cast.horde},
             .components = {Animator(cast.clips, breed.name),
                            Crowd{.radius = breed.radius, .mass = breed.mass, .avoid_solids = false}}});
    }
    cast.witch = engine.define(
        {.name = "survivors.witch",
         .image = cast.picture("witch"),
         .origin = {0.5, 0.95},
         .shape = Shape::box({{0.35, 0.65}, {0.65, 0.95}}),
         .components = {Animator(cast.clips, "witch"),
                        TopDown{.acceleration = 900, .deceleration = 900, .move_action = "survivors.move"},
                        Crowd{.radius = 5, .immovable = true}, KeepInside{.rect = arena, .by_position = true},
                        CameraFollow{.offset = {0, -8}, .smoothing = 0.12}}});
}

void define_things(Engine& engine, Cast& cast) {
    cast.shots = engine.family("survivors.shots");
    cast.loot = engine.family("survivors.loot");
    const auto define = [&](const std::string& clip, TypeDef def) {
        def.name = "survivors." + clip;
        def.image = cast.picture(clip);
        if (cast.clips.clip(clip).frames.size() > 1) def.components.emplace_back(Animator(cast.clips, clip));
        return engine.define(def);
    };
    const TypeDef shot{.name = {}, .families = {cast.shots}};
    const TypeDef loot{.name = {}, .families = {cast.loot}, .components = {Fade{.wait = 25, .out = 2}}};
    cast.stars = {define("gold star", shot), define("blue star", shot), define("gold spark", shot),
                  define("blue spark", shot)};
    cast.bolt = define("bolt", shot);
    cast.moon = define("moon", {});
    cast.hex = define("hex", {.name = {}, .shape = Shape::box({{0.25, 0.25}, {0.75, 0.75}})});
    cast.gem = define("gem", loot);
    cast.heart = define("heart", loot);
    cast.obstacle =
        engine.define({.name = "survivors.obstacle",
                       .origin = {0.5, 0.92},
                       .components = {Solid{}, Occluder{}, Crowd{.radius = 6, .immovable = true}}});
    cast.prop = engine.define({.name = "survivors.prop", .collides = false});
}

// So that a state hash covers all of the game.
void register_data(Engine& engine) {
    register_component<Monster>(engine, "survivors.Monster",
                                {{"breed", &Monster::breed},
                                 {"health", &Monster::health},
                                 {"speed", &Monster::speed},
                                 {"flash", &Monster::flash},
                                 {"knock", &Monster::knock},
                                 {"faces_left", &Monster::faces_left},
                                 {"far_off", &Monster::far_off}});
    register_component<Caster>(engine, "survivors.Caster", {{"reload", &Caster::reload}});
    register_component<Shockwave>(engine, "survivors.Shockwave",
                                  {{"radius", &Shockwave::radius}, {"done", &Shockwave::done}});
    register_component<Pickup>(engine, "survivors.Pickup",
                               {{"experience", &Pickup::experience}, {"healing", &Pickup::healing}});
    register_component<Drawn>(engine, "survivors.Drawn", {{"speed", &Drawn::speed}});
    register_component<Display>(engine, "survivors.Display");
    register_unsaved<Cast>(engine, "survivors.Cast");
    register_state<Progress>(engine, "survivors.Progress");
}

}  // namespace

const Cast& load_cast(const GameContext& context) {
    Engine& engine = context.engine;
    auto& cast = engine.state<Cast>();
    if (cast.prop) return cast;

    const std::filesystem::path folder = context.assets / "survivors";
    const auto sound = [&](const std::string& name) {
        return context.audio.load_sound(folder / (name + ".wav"));
    };
    cast.sounds = {sound("bolt"), sound("pop"),  sound("smash"), sound("gem"),  sound("heal"), sound("hurt"),
                   sound("hex"),  sound("nova"), sound("level"), sound("wave"), sound("lose"), sound("win")};
    cast.music = context.audio.load_music(folder / "music.wav");
    cast.ground = engine.load_image(folder / "ground.png");
    cast.clips = load_sheet(engine, folder / "sprites.json", {.name = "survivors"}).clips;

    engine.input().define_vector("survivors.move", VectorDef::standard());
    register_data(engine);
    define_creatures(engine, cast);
    define_things(engine, cast);
    return cast;
}

}  // namespace sandbox::survivors
