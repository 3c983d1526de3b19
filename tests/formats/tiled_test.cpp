#include "support/checks.hpp"
#include "support/scratch_dir.hpp"

#include <strata/animation.hpp>
#include <strata/camera.hpp>
#include <strata/engine.hpp>
#include <strata/filter.hpp>
#include <strata/formats.hpp>
#include <strata/text.hpp>
#include <strata/tilemap.hpp>

#include <fstream>
#include <locale>

namespace strata::test {
namespace {

// A folder with a sheet of two tiles, and maps of 2 by 2 cells that use it.
struct TiledFiles {
    TiledFiles() { write_sheet("tiles.bmp"); }

    void write_sheet(const std::filesystem::path& name) const {
        // A BMP of 16 by 8 red pixels.
        std::string bytes = "BM";
        for (const int word : {438, 0, 54, 40, 16, 8, 0x180001, 0, 384, 0, 0, 0, 0}) {
            for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
        }
        for (int pixel = 0; pixel < 16 * 8; ++pixel) bytes.append("\0\0\xff", 3);
        write(name, bytes);
    }
    std::filesystem::path write(const std::filesystem::path& name, const std::string& text) const {
        std::filesystem::create_directories((dir / name).parent_path());
        std::ofstream(dir / name, std::ios::binary) << text;
        return dir / name;
    }
    Level tmx(const std::string& body, const LevelOptions& options = {}, const std::string& attributes = "") {
        const std::string text =
            "<map width='2' height='2' tilewidth='8' tileheight='8' " + attributes + ">\n" +
            "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.bmp'/>" + tiles +
            "</tileset>\n" + body + "</map>";
        return load_level(engine, write("map.tmx", text), options);
    }
    Level tmj(const std::string& layers) {
        return load_level(engine, write("map.json", R"({"width":2,"height":2,"tilewidth":8,"tileheight":8,
            "tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":8,"image":"tiles.bmp"}],"layers":[)" +
                                                        layers + "]}"));
    }
    static std::string cells(const std::string& data) {
        return "<layer name='ground' width='2' height='2'><data " + data + "</data></layer>";
    }
    static Tile tile(const Level& level, int x, int y) {
        return level.tilemap("ground").get<Tilemap>().tile({x, y});
    }
    static const LevelObject& about(const Level& level, const char* name) {
        return level.object(name).get<LevelObject>();
    }

    ScratchDir dir;
    Engine engine;
    std::string tiles;
};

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
    const Level level = tmx("<group offsetx='3' opacity='0.5' parallaxx='0.5' tintcolor='#ff8000' mode='add'>"
                            "<objectgroup name='far' offsetx='4' opacity='0.5' parallaxx='0.5'>"
                            "<object name='a' x='1' y='2'/></objectgroup></group><objectgroup name='near'/>",
                            {}, "parallaxoriginx='100'");
    const Instance a = level.object("a");
    CHECK(a.opacity() == doctest::Approx(0.25));
    CHECK(a.tint() == Color{255, 128, 0});
    CHECK(a.blend() == Blend::additive);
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
    CHECK(solid.warnings.at(0).find("typo") != std::string::npos);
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

TEST_CASE_FIXTURE(TiledFiles, "Tiled properties have the same types in XML and JSON") {
    const Level xml =
        tmx("<objectgroup><object name='a'><properties><property name='n' type='int' value='3'/>"
            "<property name='c' type='color' value='#80ff0000'/><property name='o' type='object' value='7'/>"
            "<property name='f' type='file' value='x\\y.png'/><property name='k' type='class'><properties>"
            "<property name='b' type='bool' "
            "value='true'/></properties></property></properties></object></objectgroup>");
    const Level json = tmj(R"({"type":"objectgroup","objects":[{"name":"a","properties":[
        {"name":"n","type":"int","value":3}, {"name":"c","type":"color","value":"#80ff0000"},
        {"name":"o","type":"object","value":7}, {"name":"f","type":"file","value":"x/y.png"},
        {"name":"k","type":"class","value":{"b":true}}]}]})");
    const Properties& properties = about(xml, "a").properties;
    CHECK(properties == about(json, "a").properties);
    CHECK(properties.get<double>("n") == 3);
    CHECK(properties.get<Color>("c") == Color{255, 0, 0, 128});
    CHECK(properties.get<std::filesystem::path>("f") == dir / "x/y.png");
    CHECK(properties.get<Properties>("k").get<bool>("b"));
    CHECK(properties.get("missing", 5) == 5);
    CHECK_ERROR(invalid_argument, "\"n\" is a whole number, not a string", properties.get<std::string>("n"));
    CHECK_ERROR(not_found, "missing", properties.get<int>("missing"));
}

TEST_CASE_FIXTURE(TiledFiles, "Tiled JSON from before 1.2 keeps its properties, and those of its tiles") {
    const Level level = load_level(engine, write("old.json", R"({"version":1,"width":1,"height":1,
        "tilewidth":8,"tileheight":8,"properties":{"lives":3,"sky":"#ff0000ff"},
        "propertytypes":{"lives":"int","sky":"color"},
        "tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":8,"image":"tiles.bmp",
            "tiles":{"1":{"type":"lava"}},"tileproperties":{"1":{"hot":true}},
            "tilepropertytypes":{"1":{"hot":"bool"}}}],
        "layers":[{"type":"tilelayer","name":"ground","width":1,"height":1,"data":[2]}]})"));
    CHECK(level.properties.get<int>("lives") == 3);
    CHECK(level.properties.get<Color>("sky") == Color{0, 0, 255});
    const TileInfo& info = level.tilemap("ground").get<LevelTiles>().info(tile(level, 0, 0).id);
    CHECK(info.class_name == "lava");
    CHECK(info.properties.get<bool>("hot"));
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
    struct Commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    write_sheet(u8"mes tuiles/été.bmp");
    write(u8"mes tuiles/été.TSJ", "\xef\xbb\xbf{\r\n\"tilewidth\":8,\"tileheight\":8,\"image\":\"été.bmp\","
                                  "\"transparentcolor\":\"#ff0000\"}\r\n");
    const auto path =
        write("A MAP.TMX", "\xef\xbb\xbf<map tilewidth='8' tileheight='8'>\r\n"
                           "<tileset firstgid='1' source='mes tuiles\\été.TSJ'/>\r\n"
                           "<objectgroup><object name='a' gid='1' x='1.5' y='8'/></objectgroup></map>\r\n");
    const std::locale before = std::locale::global(std::locale(std::locale(), new Commas));
    const Level level = load_level(engine, path);
    std::locale::global(before);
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
    CHECK_ERROR(limit_exceeded, "cells", tmx(layer("width='1' height='200000000'")));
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
