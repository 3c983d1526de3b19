#include "formats/tiled_files.hpp"

#include <strata/animation.hpp>
#include <strata/camera.hpp>
#include <strata/fade.hpp>
#include <strata/filter.hpp>
#include <strata/solid.hpp>
#include <strata/text.hpp>

namespace strata::test {
namespace {

TEST_CASE_FIXTURE(TiledFiles, "every encoding of a Tiled layer gives the same tiles") {
    std::vector<Level> levels{
        tmx(cells("encoding='csv'>1,2,\r\n0,2684354561")),
        tmx(cells("><tile gid='1'/><tile gid='2'/><tile/><tile gid='2684354561'/>")),
        tmj(R"({"type":"tilelayer","name":"ground","width":2,"height":2,"data":[1,2,0,2684354561]})")};
    const std::pair<std::string, std::string> packed[] = {
        {"", "AQAAAAIAAAAAAAAAAQAAoA=="},
        {"zlib", "eJxjZGBgYGKAAEYGhgUAANwApQ=="},
        {"gzip", "H4sIAAAAAAACA2NkYGBgYoAARgaGBQDWgILAEAAAAA=="},
        {"zstd", "KLUv/SAQgQAAAQAAAAIAAAAAAAAAAQAAoA=="}};
    const auto load_both = [&](const std::string& compression, const std::string& data) {
        levels.push_back(tmx(cells("encoding='base64' compression='" + compression + "'>\n " + data + "\n")));
        levels.push_back(tmj(R"({"type":"tilelayer","name":"ground","width":2,"height":2,"encoding":"base64",
            "compression":")" +
                             compression + R"(","data":")" + data + "\"}"));
    };
    for (const auto& [compression, data] : packed) load_both(compression, data);
    for (const Level& level : levels) {
        CHECK(tile(level, 1, 0) == Tile{2});
        CHECK(tile(level, 0, 1) == Tile{});
        CHECK(tile(level, 1, 1) == Tile{.id = 1, .flip_x = true, .transpose = true});
        CHECK(level.bounds == Rect{{0, 0}, {16, 16}});
        CHECK(level.warnings.empty());
    }
}

TEST_CASE_FIXTURE(TiledFiles, "Tiled chunks lie anywhere, and hexagons turn by sixths") {
    const std::string chunk =
        cells("encoding='csv'><chunk x='-4' y='-2' width='1' height='1'>805306369</chunk>");
    CHECK(tmx(chunk, {}, "infinite='1'").bounds == Rect{{-32, -16}, {-24, -8}});
    CHECK(
        tile(tmx(chunk, {}, "infinite='1' orientation='hexagonal' hexsidelength='4'"), -4, -2).sixth_turns ==
        3);
}

TEST_CASE_FIXTURE(TiledFiles, "a hexagon's side that Tiled lets outgrow its cell is cut to fit") {
    const Level level = tmx(cells("encoding='csv'>1,1,1,1"), {}, "orientation='hexagonal' hexsidelength='9'");
    CHECK(level.bounds == Rect{{0, 0}, {20, 16}});
    CHECK(level.warnings.at(0).find("hexsidelength") != std::string::npos);
}

TEST_CASE_FIXTURE(TiledFiles, "Tiled groups pass on their look, and layers line up at the parallax origin") {
    const Level level =
        tmx("<group offsetx='3' opacity='0.5' parallaxx='0.5' tintcolor='#ff8000' mode='multiply'>"
            "<objectgroup><object name='b'/></objectgroup>"
            "<objectgroup name='far' mode='add' offsetx='4' opacity='0.5' parallaxx='0.5'>"
            "<object name='a' x='1' y='2'/></objectgroup></group><objectgroup name='near'/>",
            {}, "parallaxoriginx='100'");
    const Instance a = level.object("a");
    CHECK(a.opacity() == doctest::Approx(0.25));
    CHECK(a.tint() == Color{255, 128, 0});
    CHECK(a.blend() == Blend::additive);
    CHECK(level.object("b").blend() == Blend::normal);
    CHECK(a.layer().parallax() == Vec2(0.25, 1));
    level.layout.camera().set_center({100, 0});
    CHECK(near(a.layer().to_screen(a.position()), level.layer("near").layer.to_screen({8, 2})));
}

TEST_CASE_FIXTURE(TiledFiles, "Tiled tiles collide by their shapes, and wholly in solid layers") {
    tiles =
        "<tile id='0' type='slope'><objectgroup><object x='0' y='8'><polygon points='0,0 8,0 8,-8'/></object>"
        "</objectgroup></tile>";
    const std::string ground = cells("encoding='csv'>1,2,0,0");
    const Level level = tmx(ground);
    CHECK(near(level.layout.raycast({2, -5}, {2, 20}, level.tilemap_type).value().point, {2, 6}));
    CHECK(!level.layout.raycast({12, -5}, {12, 20}, level.tilemap_type));
    CHECK(level.tilemap("ground").get<LevelTiles>().info(1).class_name == "slope");
    const Level solid = tmx(ground, {.solid_layers = {"ground", "typo"}});
    CHECK(solid.layout.raycast({12, -5}, {12, 20}, solid.tilemap_type).has_value());
    CHECK(solid.tilemap("ground").has<Solid>());
    CHECK_FALSE(level.tilemap("ground").has<Solid>());
    CHECK(solid.warnings.at(0).find("typo") != std::string::npos);
}

struct Patrol {
    static void install(Layout layout) {
        layout.on_added<Patrol>([](Instance instance, Patrol& patrol) {
            patrol.beat = instance.bounds();
            patrol.pace = instance.get<LevelObject>().properties.get<int>("pace");
            instance.set_visible(false);
        });
    }
    Rect beat{};
    int pace = 0;
};

TEST_CASE_FIXTURE(TiledFiles,
                  "the hooks of a Tiled object's components find it in place, and have the last word") {
    engine.define({.name = "guard", .size = {8, 8}, .components = {Patrol{}, Fade{.in = 1}}});
    const std::string start =
        "<objectgroup><object name='a' type='guard' x='100' y='200' width='64' height='32'>";
    const Instance guard =
        tmx(start +
            "<properties><property name='pace' type='int' value='3'/></properties></object></objectgroup>")
            .object("a");
    CHECK(guard.get<Patrol>().beat == Rect{{100, 200}, {164, 232}});
    CHECK(guard.get<Patrol>().pace == 3);
    CHECK_FALSE(guard.visible());
    CHECK(guard.opacity() == 0);
    CHECK_ERROR(not_found, "pace", tmx(start + "</object></objectgroup>"));
}

TEST_CASE_FIXTURE(TiledFiles,
                  "a hook may choose a Tiled object's picture, drop its LevelObject or destroy it") {
    struct Disguise {
        static void install(Layout layout) {
            layout.on_added<Disguise>([](Instance instance, const Disguise& disguise) {
                if (instance.get<LevelObject>().name == "gone") return instance.destroy();
                instance.set_image(disguise.image);
                instance.remove<LevelObject>();
            });
        }
        Image image;
    };
    const Image mask = engine.make_image({1, 1}, std::array{Color{1, 2, 3}});
    engine.define({.name = "spy", .components = {Disguise{mask}}});
    tiles = "<tile id='1' type='spy'><animation><frame tileid='1' duration='50'/>"
            "<frame tileid='0' duration='50'/></animation></tile>";
    int seen = 0;
    const Level level = tmx("<objectgroup><object name='gone' gid='2'/><object gid='2'/></objectgroup>",
                            {.on_object = [&](Instance, const LevelObject&) { ++seen; }});
    REQUIRE(level.objects.size() == 1);
    CHECK(level.objects[0].image() == mask);
    CHECK_FALSE(level.objects[0].has<Animator>());
    CHECK(seen == 0);
    CHECK_FALSE(level.find_object("gone"));
}

TEST_CASE_FIXTURE(TiledFiles, "a Tiled text object fills in the Text of its type") {
    struct Sign {
        static void install(Layout layout) {
            layout.on_removed<Text>(
                [](Instance, const Text&) { FAIL_CHECK("the type's Text was replaced"); });
        }
    };
    engine.define({.name = "sign", .components = {Sign{}, Text("blank")}});
    const Level level =
        tmx("<objectgroup><object name='a' type='sign'><text>Hi</text></object></objectgroup>");
    CHECK(level.object("a").get<Text>().text() == "Hi");
}

TEST_CASE_FIXTURE(TiledFiles, "Tiled objects fill their boxes as the types that their classes name") {
    const ObjectType coin = engine.define({.name = "coin"});
    tiles = "<tile id='1' type='coin'><animation><frame tileid='1' duration='50'/><frame tileid='0' "
            "duration='50'/>"
            "</animation></tile>";
    write("coin.tx", "<template><object name='wall' width='4' height='6'><ellipse/></object></template>");
    const Level level =
        tmx("<objectgroup><object id='7' name='coin' gid='2147483650' x='10' y='30' width='16' height='16'/>"
            "<object template='coin.tx' x='1' y='2'/><object name='sign'><text>Hi {}</text></object>"
            "</objectgroup>");
    const Instance found = level.object(ObjectRef{"7"});
    CHECK(found.type() == coin);
    CHECK(found.bounds() == Rect{{10, 14}, {26, 30}});
    CHECK(found.flip().x);
    CHECK(animation_of(found).clip().frames.size() == 2);
    CHECK(level.object("wall").bounds() == Rect{{1, 2}, {5, 8}});
    CHECK(about(level, "wall").kind == LevelObjectKind::ellipse);
    CHECK(level.object("sign").get<Text>().text() == "Hi {}");
}

TEST_CASE_FIXTURE(TiledFiles, "a tile object may be transposed, and a tint needs its '#', as in Tiled") {
    const Level level = tmx("<objectgroup tintcolor='102030'>"
                            "<object name='a' gid='536870913' y='16' width='8' height='16'/></objectgroup>");
    CHECK(near(level.object("a").point_at({0, 0}), {0, 8}));
    CHECK(near(level.object("a").point_at({1, 0}), {0, 16}));
    CHECK(near(level.object("a").point_at({0, 1}), {16, 8}));
    CHECK(level.object("a").tint() == Color{});
    CHECK(level.warnings.size() == 1);
}

TEST_CASE_FIXTURE(TiledFiles, "an odd hexagon is rounded as the Tiled that saved it does") {
    const auto second_row = [&](const std::string& version, const std::string& height) {
        const Instance ground =
            load_level(engine,
                       write("hex.tmx",
                             "<map orientation='hexagonal' tilewidth='9' hexsidelength='3' tileheight='" +
                                 height + "' tiledversion='" + version + "'><layer name='ground'/></map>"))
                .tilemap("ground");
        const Rect box = ground.get<Tilemap>().definition().grid.box({0, 1});
        return ground.position() + Vec2(box.min.x, box.max.y);  // where a tile stands
    };
    CHECK(second_row("1.8.2", "9") == Vec2(4, 13));
    CHECK(second_row("1.10.0", "8") == Vec2(4, 13));
    CHECK(second_row("1.10.1", "9") == Vec2(4, 15));
    CHECK(second_row("1.11.2", "8") == Vec2(4, 12));
}

TEST_CASE_FIXTURE(TiledFiles, "a tile object in a hexagonal map turns by sixths about its middle") {
    const Level level = tmx("<objectgroup><object name='a' gid='536870913' y='16' width='8' height='16'/>"
                            "<object name='b' gid='805306369' y='16' width='8' height='16'/></objectgroup>",
                            {}, "orientation='hexagonal'");
    CHECK(level.object("a").angle() == 60);
    CHECK(near(level.object("a").point_at({0.5, 0.5}), {4, 8}));
    CHECK(near(level.object("b").point_at({0, 0}), {8, 16}));
}

TEST_CASE_FIXTURE(TiledFiles, "the shapes of a tile lie on its tileset's isometric grid") {
    tiles = "<grid orientation='isometric' width='8' height='4'/>"
            "<tile id='0'><objectgroup><object width='4' height='4'/></objectgroup></tile>";
    const Level level = tmx(cells("encoding='csv'>1,0,0,0"));
    const auto ground_at = [&](double x) {
        return level.layout.raycast({x, -5}, {x, 20}, level.tilemap_type).value().point.y;
    };
    CHECK(ground_at(1) == doctest::Approx(5.5));
    CHECK(ground_at(5) == doctest::Approx(4.5));
}

TEST_CASE_FIXTURE(TiledFiles, "objects in an isometric map are drawn from the top of the screen down") {
    const Level level =
        tmx("<objectgroup><object name='front' x='16' y='0'/><object name='back' x='0' y='8'/></objectgroup>",
            {}, "orientation='isometric'");
    CHECK(level.objects == std::vector{level.object("back"), level.object("front")});
}

TEST_CASE_FIXTURE(TiledFiles, "a Tiled animation stops at a frame that has no duration") {
    tiles = "<tile id='0'><animation><frame tileid='0' duration='50'/><frame tileid='1' duration='0'/>"
            "<frame tileid='0' duration='50'/></animation></tile>";
    const Level level = tmx("<objectgroup><object name='chest' gid='1'/></objectgroup>");
    const Instance chest = level.object("chest");
    const Image closed = chest.image();
    for (int tick = 0; tick < 5; ++tick) engine.tick();
    for (int tick = 0; tick < 20; ++tick) {
        engine.tick();
        CHECK(chest.image() != closed);
    }
}

TEST_CASE_FIXTURE(TiledFiles, "an empty name or size does not override a template's") {
    write("wall.tx", "<template><object name='wall' type='stone' width='4' height='6'/></template>");
    const Level level = tmj(R"({"type":"objectgroup","objects":[
        {"template":"wall.tx","name":"","type":"","width":0,"height":0},
        {"template":"wall.tx","name":"wide","class":"","type":"wood","width":9,"height":2}]})");
    CHECK(level.object("wall").size() == Vec2(4, 6));
    CHECK(about(level, "wall").class_name == "stone");
    CHECK(level.object("wide").size() == Vec2(9, 2));
    CHECK(about(level, "wide").class_name == "wood");
}

TEST_CASE_FIXTURE(TiledFiles, "a Tiled layer's tint colours its tile objects, but not its text") {
    const Level level = tmx("<objectgroup tintcolor='#80ff0000'><object name='a' gid='1'/>"
                            "<object name='b'><text color='#00ff00'>Hi</text></object></objectgroup>");
    CHECK(level.object("a").tint() == Color{255, 0, 0, 128});
    CHECK(level.object("b").tint() == Color{});
}

TEST_CASE_FIXTURE(TiledFiles, "a tile of a collection may be a rectangle of its image") {
    const Level level =
        tmx("<tileset firstgid='10'><tile id='0' x='9' y='1' width='4' height='6'><image "
            "source='tiles.bmp'/></tile>"
            "<tile id='5' width='0' height='0'><image source='tiles.bmp'/></tile></tileset>"
            "<objectgroup><object name='part' gid='10'/><object name='all' gid='15'/></objectgroup>");
    CHECK(level.object("part").size() == Vec2(4, 6));
    CHECK(level.object("all").size() == Vec2(16, 8));
    CHECK(level.warnings.empty());
}

TEST_CASE_FIXTURE(TiledFiles, "a tileset's image that has changed its size is named in a warning") {
    const auto saved_with = [&](const std::string& columns) {
        return tmx("<tileset firstgid='10' name='art' tilewidth='8' tileheight='8' columns='" + columns +
                   "'><image source='tiles.bmp'/></tileset>");
    };
    CHECK(saved_with("2").warnings.empty());
    CHECK(warns_of(saved_with("3"), "\"art\" was saved with 3 columns, but its image has 2"));

    tiles = "<tile id='2' type='lava'/>";
    CHECK(tmx(cells("encoding='csv'>1,2,0,0")).warnings.empty());
    CHECK(warns_of(tmx(cells("encoding='csv'>1,3,0,0")), "image for tile 3"));
    CHECK(warns_of(tmx("<objectgroup><object id='4' gid='3'/></objectgroup>"), "object 4 has no image"));
}

TEST_CASE_FIXTURE(TiledFiles, "only a Tiled map that can be read has a level's name") {
    CHECK(level_names(write("cave.tmx", "<map/>")) == std::vector<std::string>{"cave"});
    CHECK_ERROR(not_found, "gone.tmx", level_names(dir / "gone.tmx"));
    CHECK_ERROR(bad_file, "not a Tiled map", level_names(write("tiles.xml", "<tileset/>")));
}

TEST_CASE_FIXTURE(TiledFiles, "a Tiled tile can be drawn at the grid's size, stretched or fitted") {
    const auto drawn = [&](const std::string& fill_mode) {
        const Level level = load_level(
            engine,
            write("fit.tmx",
                  "<map width='1' height='1' tilewidth='32' tileheight='32'>"
                  "<tileset firstgid='1' tilewidth='16' tileheight='8' tilerendersize='grid' fillmode='" +
                      fill_mode +
                      "'><image source='tiles.bmp'/></tileset>"
                      "<layer name='ground'><data encoding='csv'>1</data></layer></map>"));
        const TileDef& def = level.tilemap("ground").get<Tilemap>().definition().tileset.tile(1);
        const Vec2 bottom_left = Vec2{0, 32} + def.offset;
        return Rect::between(bottom_left, bottom_left + Vec2{def.size.x, -def.size.y});
    };
    CHECK(drawn("stretch") == Rect{{0, 0}, {32, 32}});
    CHECK(drawn("preserve-aspect-fit") == Rect{{0, 8}, {32, 24}});
}

TEST_CASE_FIXTURE(TiledFiles, "a Tiled map saved on Windows loads under a locale with decimal commas") {
    write_sheet(u8"mes tuiles/été.bmp");
    write(u8"mes tuiles/été.TSJ", "\xef\xbb\xbf{\r\n\"tilewidth\":8,\"tileheight\":8,\"image\":\"été.bmp\","
                                  "\"transparentcolor\":\"#ff0000\"}\r\n");
    const auto path =
        write("A MAP.TMX", "\xef\xbb\xbf<map tilewidth='8' tileheight='8'>\r\n"
                           "<tileset firstgid='1' source='mes tuiles\\été.TSJ'/>\r\n"
                           "<objectgroup><object name='a' gid='1' x='1.5' y='8'/></objectgroup></map>\r\n");
    const DecimalCommas commas;
    const Level level = load_level(engine, path);
    CHECK(level.object("a").position() == Vec2(1.5, 8));
    CHECK(level.object("a").image().pixel({0, 0}).a == 0);
    CHECK(level.files.size() == 3);
}

TEST_CASE_FIXTURE(TiledFiles, "a broken Tiled map names the place and the cause, and leaves no layout") {
    CHECK_ERROR(bad_file, "map.tmx: line 3", tmx("<layer>"));
    CHECK_ERROR(bad_file, "line 3, column 1: \"opacity\" must be a number", tmx("<layer opacity='0,5'/>"));
    CHECK_ERROR(bad_file, "should hold 4 cells, but holds 3", tmx(cells("encoding='csv'>1,1,1")));
    CHECK_ERROR(bad_file, "damaged", tmx(cells("encoding='base64' compression='zlib'>AAAA")));
    CHECK_ERROR(bad_file, "map.json: line 2", tmj("{,}"));
    CHECK_ERROR(bad_file, "layers[0].opacity: expected a number", tmj(R"({"type":"group","opacity":"x"})"));
    CHECK_ERROR(not_found, "gone.png", tmx("<imagelayer><image source='gone.png'/></imagelayer>"));
    write("loop.tx", "<template><object template='loop.tx'/></template>");
    CHECK_ERROR(bad_file, "cycle", tmx("<objectgroup><object template='loop.tx'/></objectgroup>"));
    const LevelOptions refusing{
        .on_object = [](Instance, const LevelObject&) { throw std::logic_error("no"); }};
    CHECK_THROWS_AS(tmx("<objectgroup><object/></objectgroup>", refusing), std::logic_error);
    CHECK(engine.layouts().empty());
    CHECK(!engine.current());
    const Level good = tmx("");
    CHECK(engine.current() == good.layout);
}

TEST_CASE_FIXTURE(TiledFiles, "packed Tiled data holds exactly its layer's cells, however many pieces") {
    // 256 by 256 cells of tile 1, which fill the first piece exactly.
    const std::pair<std::string, std::string> packed[] = {
        {"zlib", "eNrtw0ENAAAMA6Grf9P7TgQkrJqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"
                 "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"
                 "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"
                 "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"
                 "qqqqqqqqqqqq6nsCHAAQ"},
        {"zstd", "KLUv/aAAAAQAZAAAIAEAAAABAPn/544ITQAACAEBAPz/ORAC"}};
    for (const auto& entry : packed) {
        const auto load = [&](const std::string& height, std::size_t cut = 0) {
            return tmx("<layer name='ground' width='256' height='" + height +
                       "'><data encoding='base64' compression='" + entry.first + "'>" +
                       entry.second.substr(0, entry.second.size() - cut) + "</data></layer>");
        };
        CHECK(load("256").tilemap("ground").get<Tilemap>().tile_count() == 65536);
        for (const char* wrong : {"1", "255", "257", "1000000"})
            CHECK_ERROR(bad_file, "damaged", load(wrong));
        CHECK_ERROR(bad_file, "damaged", load("256", 4));
    }
}

TEST_CASE_FIXTURE(TiledFiles, "a Tiled map's size is checked before any of it is decoded") {
    const auto layer = [](const std::string& size) {
        return "<layer " + size + "><data encoding='csv'>damaged</data></layer>";
    };
    const std::string most = layer("width='16384' height='16384'");
    CHECK_ERROR(limit_exceeded, "cells", tmx(most + "<group>" + most + "</group>"));
    CHECK_ERROR(limit_exceeded, "chunks", tmx(layer("width='1' height='200000000'")));
    CHECK_ERROR(limit_exceeded, "billion", tmx(layer("width='2000000000' height='2000000000'")));
    std::string many;
    for (int count = 0; count < 20'000; ++count) many += "<objectgroup/>";
    CHECK_ERROR(limit_exceeded, "layers", tmx(many));
}

TEST_CASE_FIXTURE(TiledFiles, "a Tiled layer takes the map's size, and may be whole in an infinite map") {
    for (const char* attributes : {"", "infinite='1'"}) {
        CHECK(tile(tmx("<layer name='ground'><data encoding='csv'>0,0,0,2</data></layer>", {}, attributes), 1,
                   1) == Tile{2});
    }
    CHECK(tile(tmx(cells("encoding='csv'>\n"), {}, "infinite='1'"), 0, 0) == Tile{});
}

TEST_CASE_FIXTURE(TiledFiles,
                  "a Tiled tileset keeps its properties, a closed polyline and the frames it can") {
    tiles = "<properties><property name='biome' value='cave'/></properties><tile id='0'><objectgroup><object>"
            "<polyline points='0,8 8,0 8,8 0,8'/></object></objectgroup><animation>"
            "<frame tileid='9' duration='50'/><frame tileid='1' duration='50'/></animation></tile>";
    const Level level = tmx(cells("encoding='csv'>1,0,0,0"), {}, "class='Dungeon'");
    CHECK(near(level.layout.raycast({2, -5}, {2, 20}, level.tilemap_type).value().point, {2, 6}));
    CHECK(level.tilemap("ground").get<Tilemap>().definition().tileset.tile(1).frames.size() == 1);
    REQUIRE(level.warnings.size() == 1);
    CHECK(level.warnings[0].find("frames") != std::string::npos);
    CHECK(level.properties.get<std::string>("__class") == "Dungeon");
    CHECK(level.properties.get<Properties>("__tilesets").get<Properties>("").get("biome", "") == "cave");
}

TEST_CASE_FIXTURE(TiledFiles, "a Tiled map past a limit is refused, and an unsupported feature is named") {
    CHECK_ERROR(limit_exceeded, "cells",
                tmx("<layer width='99999' height='99999'><data encoding='csv'>1</data></layer>"));
    CHECK_ERROR(limit_exceeded, "nested", tmj(std::string(300, '[')));
    std::string deep;
    for (int depth = 0; depth < 300; ++depth) deep.insert(0, "<group>").append("</group>");
    CHECK_ERROR(limit_exceeded, "nested", tmx(deep));
    const Level level = tmx("<objectgroup mode='overlay'/><objectgroup mode='overlay'/>");
    REQUIRE(level.warnings.size() == 1);
    CHECK(level.warnings[0].find("blend mode \"overlay\"") != std::string::npos);
}

}  // namespace
}  // namespace strata::test
