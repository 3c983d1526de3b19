#include "games/tactics/catalog.hpp"

#include "games/tactics/hud.hpp"

namespace sandbox::tactics {
namespace {

std::string own_name(std::string_view name) {
    return "tactics." + std::string(name);
}

ClipSet load_clips(const GameContext& context, const std::string& name) {
    const auto path = context.assets / "tactics" / (name + ".json");
    return load_sheet(context.engine, path, {.name = own_name(name)}).clips;
}

// Something upright: its position is `above` pixels over the picture's bottom, and only its foot collides.
TypeDef standing(std::string_view name, Image image, Vec2 foot, double above) {
    const Vec2 size = image.size();
    const Vec2 origin{0.5, 1 - above / size.y};
    return {.name = own_name(name),
            .image = image,
            .origin = origin,
            .shape = Shape::box(Rect::around(origin, foot / size))};
}

void define_troops(const GameContext& context, Catalog& catalog) {
    for (std::size_t index = 0; index < breeds.size(); ++index) {
        const Breed& breed = breeds.at(index);
        const ClipSet clips = load_clips(context, breed.name);
        TypeDef def = standing(breed.name, clips.clip("idle").frames.front().image, {8, 8}, 5);
        def.families = {catalog.of(breed.side).troops, catalog.of(breed.side).everything};
        def.components = {
            Troop{.kind = static_cast<Kind>(index)},
            Health{breed.side, breed.health},
            Animator(clips, "idle"),
            PathFollower{
                .max_speed = breed.speed, .acceleration = std::nullopt, .deceleration = std::nullopt},
            Crowd{.radius = breed.radius, .mass = breed.health, .stiffness = 0.28},
        };
        catalog.troops.at(index) = context.engine.define(def);
        catalog.corpses.at(index) =
            context.engine.define({.name = def.name + ".corpse",
                                   .image = def.image,
                                   .origin = def.origin,
                                   .components = {Animator(clips, "fall"), Fade{.wait = 4, .out = 3}}});
    }
}

void define_buildings(Engine& engine, Catalog& catalog) {
    const auto picture = [&](std::string_view name) {
        return catalog.buildings.clip(name).frames.front().image;
    };
    const auto building = [&](std::string_view name, Health health, Vec2 cells) {
        TypeDef def = standing(name, picture(name), cells * cell, cells.y * cell / 2);
        def.families = {catalog.of(health.side).everything};
        def.components = {Solid{}, health};
        if (name != "wall") {
            def.families.push_back(catalog.of(health.side).buildings);
            def.components.emplace_back(Animator(catalog.buildings, name));
        }
        if (name == "camp" || name == "stronghold") def.components.emplace_back(Camp{});
        return engine.define(def);
    };
    catalog.keep = building("keep", {Side::crown, 6000}, {5, 2});
    catalog.wall = building("wall", {Side::crown, 320}, {1, 1});
    catalog.turret = building("turret", {Side::crown, 500}, {1, 1});
    building("stronghold", {Side::horde, 3600}, {5, 2});
    building("camp", {Side::horde, 1600}, {3, 2});
    building("lookout", {Side::horde, 300}, {1, 1});
    catalog.cannon =
        engine.define({.name = own_name("cannon"), .image = picture("cannon"), .origin = {0.3, 0.5}});
}

void define_effects(Engine& engine, Catalog& catalog) {
    for (const Side side : {Side::crown, Side::horde}) {
        const char* name = side == Side::crown ? "arrow" : "dart";
        catalog.factions.at(static_cast<std::size_t>(side)).arrow =
            engine.define({.name = own_name(name), .image = catalog.symbol(name)});
    }
    catalog.shell = engine.define({.name = own_name("shell"), .image = catalog.symbol("ball")});
    catalog.blast =
        engine.define({.name = own_name("blast"),
                       .image = catalog.symbol("blast"),
                       .collides = false,
                       .components = {Animator(catalog.symbols, "blast"), Fade{.wait = 0.3, .out = 0.15}}});
    catalog.effect = engine.define({.name = own_name("effect"), .collides = false});
    catalog.notice = engine.define({.name = own_name("notice"), .collides = false});
}

Snapshot load_valley(Engine& engine, const std::filesystem::path& path) {
    engine.define({.name = own_name("prop"), .origin = {0.5, 40.0 / 44}, .collides = false});
    engine.define({.name = own_name("muster"), .collides = false});
    engine.define({.name = own_name("crossing"), .collides = false});
    const ObjectType terrain = engine.define({.name = own_name("terrain"), .components = {Solid{}}});
    const Level level = load_level(engine, path, {.solid_layers = {"blocked"}, .tilemap_type = terrain});

    // The grid finds the solids by itself. Roads and fords say what they cost in the tileset.
    const Instance going = level.tilemap("going");
    const auto& tiles = going.get<Tilemap>();
    NavGrid& grid = going.add(NavGrid({.area = valley, .cell_size = cell, .budget = 4000}));
    tiles.each_tile(tiles.used_cells(), [&](glm::ivec2 at, Tile tile) {
        const auto cost = going.get<LevelTiles>().info(tile.id).properties.get<double>("cost");
        grid.set_cost(Rect::around(tiles.cell_center(at), {cell, cell}), cost);
    });

    Snapshot snapshot = take_snapshot(level.layout);
    engine.discard_layout(level.layout);
    return snapshot;
}

void register_data(Engine& engine) {
    register_unsaved<Catalog>(engine, "tactics.Catalog");
    register_unsaved<Battle>(engine, "tactics.Battle");
    register_unsaved<Painting>(engine, "tactics.Painting");
    register_component<CommandButton>(engine, "tactics.CommandButton");
    register_component<Selected>(engine, "tactics.Selected");
    register_component<Health>(
        engine, "tactics.Health",
        {{"side", &Health::side}, {"most", &Health::most}, {"points", &Health::points}});
    register_component<Troop>(engine, "tactics.Troop",
                              {{"kind", &Troop::kind},
                               {"goal", &Troop::goal},
                               {"by_flow", &Troop::by_flow},
                               {"post", &Troop::post},
                               {"foe", &Troop::foe},
                               {"think_in", &Troop::think_in},
                               {"reload", &Troop::reload},
                               {"obey_for", &Troop::obey_for}});
    register_component<Attacker>(engine, "tactics.Attacker",
                                 {{"crossing", &Attacker::crossing}, {"shut_out", &Attacker::shut_out}});
    register_component<Camp>(engine, "tactics.Camp", {{"owed", &Camp::owed}, {"crossing", &Camp::crossing}});
    register_component<Missile>(engine, "tactics.Missile",
                                {{"side", &Missile::side}, {"damage", &Missile::damage}});
    register_state<Hands>(engine, "tactics.Hands",
                          {{"tool", &Hands::tool},
                           {"drag_from", &Hands::drag_from},
                           {"grip", &Hands::grip},
                           {"on_minimap", &Hands::on_minimap},
                           {"clicked_at", &Hands::clicked_at},
                           {"zoom", &Hands::zoom}});
    register_state<Campaign>(engine, "tactics.Campaign",
                             {{"strength", &Campaign::strength},
                              {"gold", &Campaign::gold},
                              {"wave", &Campaign::wave},
                              {"next_wave_in", &Campaign::next_wave_in},
                              {"breach", &Campaign::breach},
                              {"alarm_at", &Campaign::alarm_at},
                              {"winner", &Campaign::winner},
                              {"ending_in", &Campaign::ending_in},
                              {"path_orders", &Campaign::path_orders},
                              {"flow_orders", &Campaign::flow_orders},
                              {"walls_built", &Campaign::walls_built},
                              {"walls_broken", &Campaign::walls_broken},
                              {"turrets_built", &Campaign::turrets_built},
                              {"turret_shots", &Campaign::turret_shots},
                              {"kills", &Campaign::kills},
                              {"losses", &Campaign::losses}});
}

void define_controls(Input input) {
    input.define_vector("tactics.scroll", VectorDef::standard());
    input.define_action("tactics.add", {Key::left_shift, Key::right_shift});
    input.define_action("tactics.zoom_in", {MouseButton::wheel_up, Key::equals, Key::keypad_plus});
    input.define_action("tactics.zoom_out", {MouseButton::wheel_down, Key::minus, Key::keypad_minus});
}

}  // namespace

const Catalog& load_catalog(const GameContext& context) {
    Engine& engine = context.engine;
    auto& catalog = engine.state<Catalog>();
    if (catalog.music) return catalog;

    const std::filesystem::path folder = context.assets / "tactics";
    const auto sound = [&](const std::string& name, double spacing = 0.03) {
        return context.audio.load_sound(folder / (name + ".wav"), {.max_voices = 4, .min_interval = spacing});
    };
    const auto faction = [&](const std::string& name) {
        return Catalog::Faction{
            engine.family(name + ".troops"), engine.family(name + ".buildings"), engine.family(name), {}};
    };
    catalog.sounds = {sound("select"),      sound("order"),     sound("refuse"),     sound("build"),
                      sound("clash", 0.09), sound("bow", 0.12), sound("fall", 0.15), sound("cannon"),
                      sound("blast"),       sound("crumble"),   sound("horn"),       sound("victory"),
                      sound("defeat")};
    catalog.factions = {faction("tactics.crown"), faction("tactics.horde")};
    catalog.symbols = load_clips(context, "symbols");
    catalog.buildings = load_clips(context, "buildings");
    catalog.clouds = engine.load_image(folder / "clouds.png");
    catalog.minimap = engine.load_image(folder / "minimap.png");
    register_data(engine);
    define_controls(engine.input());
    define_troops(context, catalog);
    define_buildings(engine, catalog);
    define_effects(engine, catalog);
    catalog.level = load_valley(engine, folder / "valley.tmx");
    catalog.music = context.audio.load_music(folder / "march.wav");
    return catalog;
}

}  // namespace sandbox::tactics
