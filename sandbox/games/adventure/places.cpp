// The island, which is streamed, the barrow's rooms, which are loaded one by one, and the doors between them.
#include "games/adventure/world.hpp"

#include <strata/formats/world.hpp>

namespace sandbox::adventure {
namespace {

constexpr Color dusk_light{176, 160, 206}, barrow_light{70, 68, 112};

LevelOptions level_options(const Assets& assets) {
    return {.solid_values = {1, 2},
            .on_object = [](Instance it, const LevelObject& object) { furnish(it, object.class_name); },
            .own_size = Filter::any_of({assets.sprite, assets.pickup}),
            .background = false};
}

// The levels use the layers that have the names of their own.
Layout add_place(Engine& engine, const std::string& name, Color ambient) {
    const Layout place = engine.add_layout({.name = name, .background = ink::night, .ambient = ambient});
    place.add_layer({.name = "Ground", .pixel_snap = true, .lit = true});
    place.add_layer({.name = "Decor", .pixel_snap = true, .lit = true});
    place.add_layer({.name = "Things", .y_sort = true, .pixel_snap = true, .lit = true});
    place.add_layer({.name = "Glow", .pixel_snap = true});
    place.add_layer({.name = "Lights"});
    place.camera().set_zoom(zoom);
    repeat_timer(place, 0.2, "think");  // see enemies.cpp
    run_place(place);
    return place;
}

void add_nav_grid(Layout place, const Rect& area) {
    place.layer("Glow").spawn(assets_of(place).marker, {}).add(NavGrid({.area = area, .cell_size = 16}));
}

Layout add_island(Engine& engine) {
    const Layout island = add_place(engine, island_name, dusk_light);
    island.layer("Lights").set_opacity(0.4);  // they add to what is left of the day
    Rect bounds;
    for (const LevelInfo& level : level_infos(assets_of(island).folder / "overworld.ldtk")) {
        bounds.max = glm::max(bounds.max, level.bounds.max);
        if (level.name == "Village") island.camera().teleport(level.bounds.center());
    }
    island.set_bounds(bounds);
    add_nav_grid(island, bounds);
    add_stream(island, "adventure/island").fill();
    return island;
}

Layout add_room(Engine& engine, const std::string& name) {
    const Layout room = add_place(engine, name, barrow_light);
    LevelOptions options = level_options(assets_of(room));
    options.level = name;
    const Level level = load_level_into(room, assets_of(room).folder / "barrow.ldtk", options);
    level.tilemap("Solids").add(Occluder{});
    room.set_bounds(Rect::around(level.bounds.center(), Vec2(engine.config().viewport) / zoom));
    add_nav_grid(room, level.bounds);
    return room;
}

// The next room slides in, and the way between the island and the barrow fades.
Transition transition_through(Instance door) {
    const Layout place = door.layout();
    if (place.name() == island_name || field_of(door, "to") == island_name) return Transition::fade(0.7);
    const Vec2 way = (door.position() - place.bounds().value().center()) / place.bounds().value().size();
    if (std::abs(way.x) > std::abs(way.y))
        return Transition::slide(0.45, way.x > 0 ? TransitionDirection::left : TransitionDirection::right);
    return Transition::slide(0.45, way.y > 0 ? TransitionDirection::up : TransitionDirection::down);
}

void run_doors(Layout place) {
    place.on_tick([place](double) {
        const Instance hero = hero_of(place), door = hero.first_overlap(assets_of(place).door);
        if (!door || is_in_scene(place) || hero.get<const Health>().points == 0) return;
        play_sound(place, "stairs");
        travel(hero, field_of(door, "to"), field_of(door, "at"), {.transition = transition_through(door)});
    });
}

}  // namespace

void define_island(Engine& engine) {
    const auto& assets = engine.state<Assets>();
    define_stream(engine, "adventure/island", assets.folder / "overworld.ldtk",
                  {.stream = {.distance = 160}, .levels = level_options(assets)});
}

Layout begin_adventure(Engine& engine) {
    const Layout island = add_island(engine);
    add_hero(island, island.state<Starts>().by_name.at("home"));
    start_scene(island, "opening", first_of(island, assets_of(island).lighthouse));
    return island;
}

void run_place(Layout place) {
    run_dialogue(place);
    run_hero(place);
    run_combat(place);
    run_enemies(place);
    run_warden(place);
    run_puzzles(place);
    run_pickups(place);
    run_doors(place);
}

void travel(Instance hero, const std::string& to, const std::string& start, GoToOptions options) {
    Engine& engine = hero.layout().engine();
    const Layout known = engine.find_layout(to), place = known ? known : add_room(engine, to);
    put_crates_back(place);
    options.carry = {hero};
    options.position = hero.get<Hero>().entrance = place.state<Starts>().by_name.at(start);
    engine.go_to(place, options);
}

std::string region_of(Instance hero) {
    const Layout place = hero.layout();
    if (place.name() != island_name) return std::string(place.name());
    return find_stream(place).part_at(hero.position()).value_or(Part{}).name;
}

Phrase region_name(const std::string& region) {
    static const std::map<std::string, Phrase> names{
        {"Meadow", tr("High Meadow")},       {"Falls", tr("Silver Falls")},
        {"Barrow_mouth", tr("Barrow Hill")}, {"Orchard", tr("The Orchard")},
        {"Bridge", tr("The Old Bridge")},    {"Woods", tr("Whisper Woods")},
        {"Village", tr("Gull Haven")},       {"Strand", tr("The Long Strand")},
        {"Cove", tr("Shell Cove")},          {"Entrance", tr("The Barrow")},
        {"Guardroom", tr("The Guardroom")},  {"Crates", tr("The Storeroom")},
        {"Treasury", tr("The Treasury")},    {"Gallery", tr("The Gallery")},
        {"Lair", tr("The Warden's Hall")}};
    return names.contains(region) ? names.at(region) : Phrase(region);
}

}  // namespace sandbox::adventure
