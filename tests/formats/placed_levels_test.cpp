#include "formats/world_files.hpp"

#include <strata/formats/saves.hpp>

namespace strata::test {
namespace {

struct PlacedRooms : WorldFiles {
    // A level with an empty layer for each letter.
    Level lettered(std::string_view letters) {
        std::string layers;
        for (const char letter : letters) layers += things("", {letter});
        return load_level_into(layout, map("letters.tmx", layers));
    }
    std::string order() const {
        std::string names;
        for (const Layer layer : layout.layers()) names += layer.name();
        return names;
    }

    Layout layout = engine.add_layout({});
};

}  // namespace

TEST_CASE_FIXTURE(PlacedRooms, "a level that is placed at an offset looks as it does singly") {
    const std::string sky =
        "<imagelayer name='sky' repeatx='1' offsetx='3'><image source='art/sheet.bmp'/></imagelayer>";
    std::vector<std::filesystem::path> files{
        map("a.tmx", tileset() + sky + ground("opacity='0.5'"), "backgroundcolor='#203040'"),
        map("b.tmx", tileset() + ground("visible='0'") + ground() + things("<object gid='3' x='2' y='7'/>")),
        write("game.ldtk", project(with(tiles(R"({"px": [4, 0], "src": [4, 0]})"), "\"Art\"",
                                        R"("ground", "__opacity": 0.5)"))),
        map("c.tmx", tileset() + ground("parallaxx='0.5'"), "parallaxoriginx='427'")};
    std::vector<Level> placed;
    placed.reserve(files.size());
    for (const auto& file : files)
        placed.push_back(
            load_level_into(layout, file, {.offset = Vec2(100, 40) * double(placed.size() + 1)}));
    for (std::size_t at = 0; at < files.size(); ++at) {
        CAPTURE(files[at]);
        const Level single = load_level(engine, files[at]);
        const std::vector<Color> expected = picture(single.layout, single.bounds);
        CHECK(std::ranges::count(expected, expected[0]) < std::ssize(expected));
        CHECK(picture(layout, placed[at].bounds) == expected);
    }
}

TEST_CASE_FIXTURE(PlacedRooms, "an offset moves points and point properties") {
    const Level tiled = load_level_into(
        layout, map("a.tmx", things("<object name='way' x='1' y='2'><polyline points='0,0 4,0'/></object>")),
        {.offset = {10, 20}});
    CHECK(tiled.object("way").get<LevelObject>().points == std::vector<Vec2>{{11, 22}, {15, 22}});
    const std::string field =
        R"("fieldInstances": [{"__identifier": "to", "__type": "Point", "__value": {"cx": 1, "cy": 0}}])";
    const Level ldtk =
        load_level_into(layout, write("game.ldtk", project(entity(field))), {.offset = {10, 20}});
    CHECK(ldtk.object("Door").position() == Vec2(18, 24));
    CHECK(ldtk.object("Door").get<LevelObject>().properties.get<Vec2>("to") == Vec2(16, 22));
    CHECK_ERROR(invalid_argument, "offset", load_level_into(layout, dir / "a.tmx", {.offset = {NAN, 0}}));
}

TEST_CASE_FIXTURE(PlacedRooms, "levels share layers by name, each in its own order") {
    layout.add_layer({.name = "H"});
    for (const char* letters : {"ad", "ab", "adb", "0a", "cd", "acd"}) lettered(letters);
    CHECK(order() == "0acdbH");
    lettered("aab");
    CHECK(order() == "0aacdbH");
    const Level contrary = lettered("ba");
    CHECK(order() == "0aacdbaH");
    CHECK(lettered("ba").layers[1].layer == contrary.layers[1].layer);
    layout.layer("b").set_visible(false);
    CHECK(lettered("bHz").layers[1].layer == layout.layer("H"));
    CHECK(order() == "0aacdbaHz");
}

TEST_CASE_FIXTURE(PlacedRooms, "unloading a level takes what it made and no more, also after a save") {
    const ObjectType spark = engine.define({.name = "spark"});
    const auto light = [&](Instance lamp, const LevelObject& about) {
        if (about.name == "hero") lamp.add(Resident{});
        if (about.name == "lamp") lamp.layer().spawn(spark, {});
    };
    const Level first = load_level(engine, map("a.tmx", tileset() + ground()));
    load_level_into(first.layout,
                    map("b.tmx", tileset() + ground() + things("<object name='lamp'/>") +
                                     things("<object name='hero'/>", "people")),
                    {.on_object = light});
    first.layout.layer("ground").spawn(spark, {}).set_parent(named(first.layout, "lamp"));
    first.layout.layer("ground").spawn(spark, {});

    layout = restore_snapshot(engine, take_snapshot(first.layout));
    CHECK(state_hash(layout) == state_hash(first.layout));
    int deaths = 0;
    layout.on_destroyed(Filter::all(), [&](Instance) { ++deaths; });
    const Level again = placed_levels(layout).at(0);
    CHECK(again.name == "b");
    CHECK(again.object("lamp").layout() == layout);
    unload_level(again);
    unload_level(again);
    engine.go_to(layout);
    engine.tick();
    CHECK(deaths == 0);
    CHECK(layout.count(spark) == 1);
    CHECK(layout.count<Tilemap>() == 1);
    CHECK(order() == "groundpeople");
    CHECK(placed_levels(layout).empty());
    CHECK_NOTHROW(restore_snapshot(engine, take_snapshot(layout)));
    CHECK_ERROR(invalid_argument, "load_level_into", unload_level(first));
}

TEST_CASE_FIXTURE(PlacedRooms, "a level that fails to be placed leaves nothing") {
    lettered("ac");
    lettered("ab");
    const auto refuse = [](Instance instance, const LevelObject&) {
        instance.layer().spawn(instance.type(), {});
        throw Error(ErrorCode::bad_file, "no");
    };
    const auto file = map("b.tmx", tileset() + ground() + things("<object/>", "c") + things("", "b"));
    CHECK_ERROR(bad_file, "no", load_level_into(layout, file, {.on_object = refuse}));
    CHECK(order() == "abc");
    CHECK(layout.count(Filter::all()) == 0);
    CHECK(placed_levels(layout).size() == 2);
    load_level_into(layout, file);
    CHECK(order() == "groundacb");
}

TEST_CASE_FIXTURE(WorldFiles, "a save finds a level's pictures and clips once its layout is gone") {
    const Layout home = engine.add_layout({});
    const Level shop =
        load_level(engine, map("shop.tmx", tileset() + things("<object name='coin' gid='2'/>")));
    const Instance coin = home.add_layer({}).spawn(shop.object("coin").type(), {});
    bool plays = false;
    SUBCASE("a picture") {}
    SUBCASE("clips") {
        plays = true;
    }
    coin.set_image(shop.object("coin").image());
    if (plays) coin.add(Animator(animation_of(shop.object("coin")).clips()));
    engine.go_to(home);
    engine.remove_layout(shop.layout);
    save_game(engine, dir / "1.save");
    // A picture needs only its own file.
    if (!plays) std::filesystem::remove(dir / "shop.tmx");

    Engine later;
    CHECK(state_hash(load_game(later, dir / "1.save")) == state_hash(home));
}

}  // namespace strata::test
