#include "formats/tiled_files.hpp"

namespace strata::test {
namespace {

struct TiledProject : TiledFiles {
    LevelOptions project(const std::string& types) const {
        return {.tiled_project = write("editor/game.tiled-project",
                                       R"({"folders":["."],"propertyTypes":[)" + types + "]}")};
    }

    // A class may come before one that it holds. Tiled 1.8 writes no "useAs".
    const std::string classes = R"(
        {"type":"class","name":"Enemy","useAs":["object","tile"],"members":[
            {"name":"lives","type":"int","value":3}, {"name":"boss","type":"bool","value":false},
            {"name":"speed","type":"float","value":2}, {"name":"mood","type":"string","propertyType":"Mood","value":"calm"},
            {"name":"look","type":"class","propertyType":"Look","value":{"glow":5}}]},
        {"type":"class","name":"Look","members":[
            {"name":"color","type":"color","value":"#ff0000ff"}, {"name":"glow","type":"float","value":1},
            {"name":"icon","type":"file","value":"icon.png"}, {"name":"target","type":"object","value":0}]},
        {"type":"class","name":"Cave","useAs":["map","layer","tileset"],"members":[
            {"name":"dark","type":"bool","value":true}, {"name":"echo","type":"int","value":1}]},
        {"type":"enum","name":"Mood","storageType":"string","values":["calm","wild"]})";
};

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
    CHECK(properties.get("n", 1U) == 3);
    CHECK(properties.get<std::size_t>("n") == 3);
    CHECK_ERROR(invalid_argument, "\"n\" is -1, which is out of the range", Property(-1).as<unsigned>("n"));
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

TEST_CASE_FIXTURE(TiledProject, "an object's values come from itself, its template, its tile and its class") {
    const auto number = [](const std::string& name, const std::string& value) {
        return "<property name='" + name + "' type='int' value='" + value + "'/>";
    };
    tiles = "<tile id='0' type='Enemy'><properties>" + number("lives", "4") + number("a", "1") +
            number("b", "1") + "</properties></tile>";
    write("bat.tx", "<template><object><properties>" + number("a", "2") + number("b", "2") +
                        "</properties></object></template>");
    const LevelOptions options = project(classes);
    const Level level =
        tmx(cells("encoding='csv'>1,0,0,0") +
                "<objectgroup><object name='bat' template='bat.tx' gid='1'><properties>" + number("b", "3") +
                "</properties></object><object name='statue' type='Cave' gid='1'/></objectgroup>",
            options);

    const Properties& bat = about(level, "bat").properties;
    CHECK(bat.get<std::string>("mood") == "calm");
    CHECK(bat.at("speed") == Property(2.0));
    CHECK(bat.get<int>("lives") == 4);
    CHECK(bat.get<int>("a") == 2);
    CHECK(bat.get<int>("b") == 3);
    CHECK(bat.get<Properties>("look").at("glow") == Property(5.0));
    CHECK(bat.get<Properties>("look").get<std::filesystem::path>("icon") == dir / "editor/icon.png");
    CHECK(level.tilemap("ground").get<LevelTiles>().info(1).properties.get<std::string>("mood") == "calm");
    // Its own class is not one for objects, and takes the place of its tile's.
    CHECK(about(level, "statue").properties == Properties({{"lives", 4}, {"a", 1}, {"b", 1}}));
    CHECK(std::ranges::count(level.files, options.tiled_project) == 1);
    CHECK(level.warnings.empty());
}

TEST_CASE_FIXTURE(TiledProject, "maps, layers and tilesets have the defaults of their classes") {
    const Level level = tmx(
        "<tileset firstgid='9' name='rocks' class='Cave'/><objectgroup name='deep' class='Cave'><properties>"
        "<property name='echo' type='int' value='2'/></properties></objectgroup>",
        {.tiled_project = write("propertytypes.json", "[" + classes + "]")}, "class='Cave'");
    CHECK(level.properties.get<bool>("dark"));
    CHECK(level.layer("deep").properties == Properties({{"dark", true}, {"echo", 2}}));
    CHECK(level.properties.get<Properties>("__tilesets").get<Properties>("rocks") ==
          Properties({{"__class", "Cave"}, {"dark", true}, {"echo", 1}}));
}

TEST_CASE_FIXTURE(TiledProject, "a value of a class is whole, and has the same types in XML and JSON") {
    const std::string xml =
        "<objectgroup><object name='a'><properties><property name='look' type='class' propertytype='Look'>"
        "<properties><property name='color' type='color' value='#80ff0000'/><property name='icon' "
        "type='file' value='a.png'/>"
        "<property name='target' type='object' "
        "value='7'/></properties></property></properties></object></objectgroup>";
    const std::string json = R"({"type":"objectgroup","objects":[{"name":"a","properties":[{"name":"look",
        "type":"class","propertytype":"Look","value":{"color":"#80ff0000","icon":"a.png","target":7}}]}]})";
    const Properties whole({{"color", Color{255, 0, 0, 128}},
                            {"glow", 1.0},
                            {"icon", dir / "a.png"},
                            {"target", ObjectRef{"7"}}});
    for (const Level& level : {tmx(xml, project(classes)), tmj(json, project(classes))}) {
        CHECK(about(level, "a").properties.get<Properties>("look") == whole);
        CHECK(level.warnings.empty());
    }
    for (const Level& level : {tmx(xml), tmj(json)}) {
        CHECK_FALSE(about(level, "a").properties.get<Properties>("look").has("glow"));
        CHECK(warns_of(level, "tiled_project is not set"));
    }
    CHECK(warns_of(tmx(xml, project("")), "no class \"Look\""));
}

TEST_CASE_FIXTURE(TiledProject, "what is not read of a Tiled project or a property is named in a warning") {
    const auto old = write("old.tiled-project", R"({"folders":[],"objectTypesFile":"objecttypes.xml"})");
    CHECK(warns_of(tmx("", {.tiled_project = old}), "objecttypes.xml"));
    CHECK(warns_of(tmx("<properties><property name='a' type='curve' value='1'/></properties>"), "\"curve\""));
}

TEST_CASE_FIXTURE(TiledProject, "a map finds the nearest Tiled project that it belongs to") {
    const auto put = [&](const char* name, const std::string& folder, int lives) {
        write(name, R"({"folders":[")" + folder + R"("],"propertyTypes":[{"type":"class","name":"Enemy",
            "useAs":["object"],"members":[{"name":"lives","type":"int","value":)" +
                        std::to_string(lives) + "}]}]}");
    };
    const auto map = write(
        "art/maps/a.tmx",
        "<map tilewidth='8' tileheight='8'><objectgroup><object name='a' type='Enemy'/></objectgroup></map>");
    const auto lives = [&] { return about(load_level(engine, map), "a").properties.get("lives", 0); };
    put("art/other.tiled-project", "sounds", 1);
    write("art/._other.tiled-project", "not JSON");
    CHECK(lives() == 1);
    write("art/sounds/a.txt", "");
    CHECK(lives() == 0);
    put("a.tiled-project", ".", 2);
    CHECK(lives() == 2);
    put("b.tiled-project", "art/maps/", 3);
    CHECK(lives() == 3);
    put("art/maps/c.Tiled-Project", "moved", 4);
    CHECK(lives() == 4);
    CHECK(load_level(engine, map).files.size() == 2);
    put("art/maps/d.tiled-project", "moved", 5);
    CHECK_ERROR(bad_file, "c.Tiled-Project\" and ", lives());
    CHECK_ERROR(bad_file, "d.tiled-project\", which differ in the class \"Enemy\"", lives());
    write("art/maps/d.tiled-project", R"({"folders":[],"propertyTypes":[{"type":"class","name":"Unused"},
        {"type":"class","name":"Enemy","useAs":["object"],"members":[{"name":"lives","type":"int","value":4}]}]})");
    CHECK(lives() == 4);
    CHECK(load_level(engine, map).warnings.empty());
    write("art/maps/d.tiled-project", "{");
    CHECK_ERROR(bad_file, "d.tiled-project: line 1", lives());
}

TEST_CASE_FIXTURE(TiledProject, "the object types of an old Tiled project give their defaults") {
    write("t.xml", "<objecttypes><objecttype name='Door'><property name='keys' type='int' "
                   "default='3'/></objecttype></objecttypes>");
    write("t.json", R"([{"name":"Door","properties":[{"name":"keys","type":"int","value":3}]}])");
    for (const std::string file : {"t.xml", "t.json"}) {
        write("old.tiled-project", R"({"folders":["."],"objectTypesFile":")" + file + "\"}");
        CHECK(about(tmx("<objectgroup><object name='a' type='Door'/></objectgroup>"), "a")
                  .properties.get("keys", 0) == 3);
    }
}

TEST_CASE_FIXTURE(TiledProject, "a broken or endless Tiled project is refused, and leaves no layout") {
    CHECK_ERROR(not_found, "gone.tiled-project", tmx("", {.tiled_project = dir / "gone.tiled-project"}));
    CHECK_ERROR(bad_file, "not a Tiled project", tmx("", {.tiled_project = write("other.json", "{}")}));

    const auto holding = [](const std::string& name, const std::string& inner, int count) {
        std::string text =
            R"({"type":"class","useAs":["map","property"],"name":")" + name + R"(","members":[)";
        for (int index = 0; index < count; ++index) {
            text += (index > 0 ? R"(,{"name":")" : R"({"name":")") + std::to_string(index) +
                    R"(","type":"class","value":{},"propertyType":")" + inner + "\"}";
        }
        return text + "]}";
    };
    CHECK_ERROR(limit_exceeded, "hold themselves",
                tmx("", project(holding("A", "B", 1) + "," + holding("B", "A", 1)), "class='A'"));
    CHECK_ERROR(limit_exceeded, "propertyTypes[0]: a class has at most 4096 values",
                tmx("",
                    project(holding("A", "B", 70) + "," + holding("B", "C", 70) + "," + holding("C", "", 0)),
                    "class='A'"));
    CHECK(engine.layouts().empty());
}

}  // namespace
}  // namespace strata::test
