#include "formats/ldtk_files.hpp"
#include "support/saved_game.hpp"

#include <strata/folders.hpp>

namespace strata::test {
namespace {

struct SavedLevels : LdtkFiles {
    // With an animated tile object, whose first frame lasts so many milliseconds.
    std::filesystem::path tiled(const std::string& name, const std::string& duration) const {
        return write(name, R"(<map width='2' height='2' tilewidth='4' tileheight='4'>
            <tileset firstgid='1' name='art' tilewidth='4' tileheight='4'><image source='art/sheet.bmp'/>
            <tile id='1' type='coin'><properties><property name='worth' type='int' value='5'/></properties>
            <animation><frame tileid='1' duration=')" +
                               duration + R"('/><frame tileid='0' duration='50'/></animation>
            </tile></tileset>
            <layer name='ground' width='2' height='2'><data encoding='csv'>1,2,0,2147483651</data></layer>
            <imagelayer repeatx='1'><image source='art/sheet.bmp'/></imagelayer>
            <objectgroup><object id='7' name='coin' gid='2' x='10' y='30'/><object><text>Hi</text></object>
            <object name='zone'><polygon points='0,0 9,0 4,7'/></object></objectgroup></map>)");
    }
    std::filesystem::path ldtk() const {
        const std::string layers =
            entity(R"("__tile": {"tilesetUid": 2, "x": 0, "y": 0, "w": 4, "h": 4})") + "," +
            tiles(R"({"px": [4, 0], "src": [4, 0], "f": 1}, {"px": [4, 0], "src": [0, 4], "a": 0.5})") + "," +
            layer("Ground", "IntGrid", R"("intGridCsv": [0, 1, 0, 3, 0, 1])");
        return write("game.ldtk", with(project(layers), "Stretch", "FitInside"));
    }
};

void check_same_level(Layout original, Layout loaded) {
    const Instances before = all_of(original);
    const Instances after = all_of(loaded);
    REQUIRE(before.size() == after.size());
    for (std::size_t at = 0; at < before.size(); ++at) {
        REQUIRE((before[at].drawable() == nullptr) == (after[at].drawable() == nullptr));
        if (const Drawable* shown = before[at].drawable())
            CHECK(shown->bounds({8, 4}) == after[at].drawable()->bounds({8, 4}));
        if (const auto* object = before[at].find<LevelObject>()) {
            const auto& again = after[at].get<LevelObject>();
            CHECK(std::tie(object->name, object->class_name, object->id, object->kind, object->properties,
                           object->points) == std::tie(again.name, again.class_name, again.id, again.kind,
                                                       again.properties, again.points));
        }
        for (std::uint32_t id = 1; id <= 4 && before[at].has<LevelTiles>(); ++id) {
            CHECK(before[at].get<LevelTiles>().info(id).class_name ==
                  after[at].get<LevelTiles>().info(id).class_name);
            CHECK(before[at].get<LevelTiles>().info(id).properties ==
                  after[at].get<LevelTiles>().info(id).properties);
        }
    }
}

}  // namespace

TEST_CASE_FIXTURE(SavedLevels,
                  "a level is restored in an engine that has loaded it among others, in any order") {
    const std::vector<std::filesystem::path> paths{tiled("a.tmx", "30"), tiled("b.tmx", "80"), ldtk()};
    Engine other;
    for (const std::size_t index : {2U, 1U, 1U, 0U}) load_level(other, paths[index]);
    for (const std::filesystem::path& path : paths) {
        CAPTURE(path);
        const Layout layout = load_level(engine, path).layout;
        engine.go_to(layout);
        for (int tick = 0; tick < 4; ++tick) engine.tick();
        const Layout loaded = restore_snapshot(other, take_snapshot(layout));
        other.go_to(loaded);
        // Back in the first engine, since a snapshot also says how many layouts its engine has seeded.
        const Layout returned = restore_snapshot(engine, take_snapshot(loaded));
        CHECK(take_snapshot(returned) == take_snapshot(layout));
        check_same_level(layout, loaded);
        for (int tick = 0; tick < 20; ++tick) {
            engine.tick();
            other.tick();
            REQUIRE(state_hash(loaded) == state_hash(layout));
        }
        check_damage_is_survived(other, take_snapshot(layout), 300);
    }
}

TEST_CASE_FIXTURE(SavedLevels,
                  "loading a level again reuses its clip sets, unless the animation has changed") {
    const auto clips = [&](const std::string& duration) {
        return animation_of(load_level(engine, tiled("a.tmx", duration)).object("coin")).clips();
    };
    CHECK(clips("30") == clips("30"));
    CHECK(clips("30") != clips("80"));
}

TEST_CASE_FIXTURE(SavedLevels, "a save does not say where the game is installed") {
    const Level level = load_level(engine, tiled("a.tmx", "30"));
    const std::filesystem::path next = program_folder() / "levels" / "next.tmx";
    const std::filesystem::path outside = program_folder().parent_path().parent_path() / "mod.tmx";
    Properties& properties = level.object("coin").get<LevelObject>().properties;
    properties = Properties({{"next", next}});
    const Snapshot snapshot = take_snapshot(level.layout);
    const std::string_view bytes(reinterpret_cast<const char*>(snapshot.bytes().data()),
                                 snapshot.bytes().size());
    CHECK(bytes.find("levels/next.tmx") != std::string_view::npos);
    CHECK(bytes.find("/levels/next.tmx") == std::string_view::npos);

    properties.set("outside", outside);
    check_same_level(level.layout, restore_snapshot(engine, take_snapshot(level.layout)));
}

TEST_CASE_FIXTURE(SavedLevels, "every type of property survives a save") {
    const Level level = load_level(engine, tiled("a.tmx", "30"));
    Properties all({{"null", {}},
                    {"bool", false},
                    {"integer", std::int64_t{-3}},
                    {"number", 2.0},
                    {"string", ""},
                    {"color", Color{1, 2, 3, 4}},
                    {"file", std::filesystem::path(u8"art/é.png")},
                    {"object", ObjectRef{"7"}},
                    {"point", Vec2{1, 2}},
                    {"array", Property::Array{"a", Property(), 1.5}}});
    all.set("class", all);
    level.object("coin").get<LevelObject>().properties = all;
    check_same_level(level.layout, restore_snapshot(engine, take_snapshot(level.layout)));
}

}  // namespace strata::test
