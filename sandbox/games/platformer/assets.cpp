#include "games/platformer/assets.hpp"

#include "games/platformer/world.hpp"

namespace sandbox::fox {
namespace {

constexpr Vec2 feet{0.5, 1};

void define_types(Engine& engine, Assets& assets) {
    Types& types = assets.types;
    const auto define = [&](std::string_view clip, TypeDef def) {
        def.image = assets.picture(clip);
        if (assets.clips.clip(clip).frames.size() > 1)
            def.components.emplace_back(Animator(assets.clips, clip));
        return engine.define(def);
    };
    const Shape core = Shape::box({{0.2, 0.25}, {0.8, 1}});
    const std::vector enemy{types.enemies = engine.family("fox.enemies")};
    const std::vector hazard{types.hazards = engine.family("fox.hazards")};

    types.tiles = engine.define({.name = "fox.tiles", .origin = {0, 0}});
    types.effect = engine.define({.name = "fox.effect", .collides = false});
    types.spray = engine.define({.name = "fox.spray", .collides = false});
    types.water = engine.define({.name = "fox.water"});
    types.hero = engine.define({.name = "fox.hero", .size = {10, 20}, .origin = feet});
    types.sprite = define("fox.idle", {.name = "fox.sprite", .origin = feet, .collides = false});

    // Things are taken, read and lit from a little farther off than they look.
    const Shape generous = Shape::box({{-0.2, -0.2}, {1.2, 1.2}});
    types.coin = define("coin", {.name = "fox.coin", .shape = generous});
    types.gem = define("gem", {.name = "fox.gem", .shape = generous});
    types.sign =
        define("sign", {.name = "fox.sign", .origin = feet, .shape = Shape::box({{-2, -3}, {4, 1}})});
    types.lantern = define("lantern.dark",
                           {.name = "fox.lantern", .origin = feet, .shape = Shape::box({{0, -3}, {1, 1}})});
    types.beacon = define("beacon", {.name = "fox.beacon", .origin = feet, .shape = core});
    types.toadstool = define("toadstool", {.name = "fox.toadstool", .origin = feet, .shape = core});
    types.butterfly = define("butterfly", {.name = "fox.butterfly", .collides = false});
    types.raft = define("raft", {.name = "fox.raft", .origin = {0.5, 0}, .components = {JumpThrough{}}});

    types.thorns =
        define("thorns", {.name = "fox.thorns", .origin = feet, .shape = core, .families = hazard});
    types.seed = define("seed", {.name = "fox.seed", .shape = Shape::circle(), .families = hazard});
    types.boar = define("boar.walk", {.name = "fox.boar", .origin = feet, .shape = core, .families = enemy});
    types.spitter =
        define("spitter.idle", {.name = "fox.spitter", .origin = feet, .shape = core, .families = enemy});
    types.wasp = define("wasp", {.name = "fox.wasp", .origin = feet, .shape = core, .families = enemy});
}

// A type for each picture keeps the pieces themselves small in a save.
void define_scenery(Engine& engine, Assets& assets, ClipSet groups) {
    assets.types.scenery = engine.family("fox.scenery");
    for (const Clip& group : groups.clips()) {
        std::vector<ObjectType>& kinds = assets.scenery[group.name];
        for (const Frame& frame : group.frames) {
            kinds.push_back(engine.define({.name = "fox." + group.name + " " + std::to_string(kinds.size()),
                                           .image = frame.image,
                                           .origin = feet,
                                           .collides = false,
                                           .families = {assets.types.scenery}}));
        }
    }
}

// White that thickens downwards.
Image make_mist(Engine& engine) {
    std::vector<Color> steps;
    for (int step = 1; step <= 15; ++step)
        steps.push_back({255, 255, 255, static_cast<std::uint8_t>(17 * step)});
    return engine.make_image({1, 15}, steps);
}

}  // namespace

Image Assets::picture(std::string_view clip, std::size_t frame) const {
    return clips.clip(clip).frames.at(frame).image;
}

const Assets& load_assets(const GameContext& context) {
    Engine& engine = context.engine;
    auto& assets = engine.state<Assets>();
    if (assets.clips) return assets;

    const std::filesystem::path folder = context.assets / "platformer";
    const auto sound = [&](const std::string& name) {
        return context.audio.load_sound(folder / (name + ".wav"));
    };
    const auto strip = [&](const std::string& name) {
        return engine.load_image(folder / ("valley-" + name + ".png"));
    };
    load_style(context);
    assets.sounds = {.jump = sound("jump"),
                     .land = sound("land"),
                     .coin = sound("coin"),
                     .gem = sound("gem"),
                     .lantern = sound("lantern"),
                     .spring = sound("spring"),
                     .stomp = sound("stomp"),
                     .hurt = sound("hurt"),
                     .splash = sound("splash"),
                     .snort = sound("snort"),
                     .spit = sound("spit"),
                     .fanfare = sound("fanfare")};
    assets.music = context.audio.load_music(folder / "music.wav");
    assets.sky = strip("sky");
    assets.twilight = strip("twilight");
    assets.clouds = strip("clouds");
    assets.peaks = strip("peaks");
    assets.ridges = strip("ridges");
    assets.sunbeams = strip("sunbeams");
    assets.mist = make_mist(engine);
    const Sheet scenery = load_sheet(engine, folder / "scenery.json", {.name = "fox.scenery"});
    assets.clips = load_sheet(engine, folder / "actors.json", {.name = "fox.actors"}).clips;
    define_types(engine, assets);
    define_scenery(engine, assets, scenery.clips);

    engine.input().define_vector(move_action, VectorDef::standard());
    engine.input().define_action(jump_action, {Key::space, Key::z, Key::up, Key::w, PadButton::south});
    register_unsaved<Assets>(engine, "fox.Assets");
    register_state<Progress>(engine, "fox.Progress");
    register_component<Hero>(engine, "fox.Hero");
    register_component<Boar>(engine, "fox.Boar");
    register_component<Spitter>(engine, "fox.Spitter");
    register_component<Lit>(engine, "fox.Lit");
    register_component<Hud>(engine, "fox.Hud");
    return assets;
}

}  // namespace sandbox::fox
