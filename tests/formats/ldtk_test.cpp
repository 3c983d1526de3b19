#include "formats/ldtk_files.hpp"

#include <strata/solid.hpp>

#include <SDL.h>

using namespace strata;
using namespace strata::test;

namespace {

const std::string values = LdtkFiles::layer("Ground", "IntGrid", R"("intGridCsv": [0, 1, 0, 3, 0, 1])");

const TileDef& kind_at(Instance instance, glm::ivec2 cell) {
    const Tilemap& map = instance.get<Tilemap>();
    return map.definition().tileset.tile(map.tile(cell).id);
}

bool solid_at(const Level& level, Vec2 point) {
    bool found = false;
    level.layout.query_point(point, level.tilemap_type, [&](Instance) { found = true; });
    return found;
}

// What is drawn at one of the level's pixels.
Color drawn_at(Engine& engine, const Level& level, glm::ivec2 pixel) {
    const glm::ivec2 size = engine.config().viewport;
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface(
        SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_RGBA32), SDL_FreeSurface);
    const std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> sdl(
        SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer);
    level.layout.camera().set_center(Vec2(size) / 2.0);
    Renderer renderer(engine, sdl.get());
    renderer.draw(level.layout);
    const SDL_Rect area{pixel.x, pixel.y, 1, 1};
    Color color;
    REQUIRE(SDL_RenderReadPixels(sdl.get(), &area, SDL_PIXELFORMAT_RGBA32, &color, sizeof color) == 0);
    return color;
}

bool warned(const Level& level, std::string_view text) {
    return level.warnings.size() == 1 && level.warnings[0].find(text) != std::string::npos;
}

}  // namespace

TEST_CASE_FIXTURE(LdtkFiles, "LDtk layers come back to front, with offset, opacity and visibility") {
    const Level level =
        load(project(with(tiles(""), "\"layerDefUid\"", R"("__opacity": 0.25, "visible": false,
        "__pxTotalOffsetX": -3, "__pxTotalOffsetY": 5, "layerDefUid")") +
                     "," + values));
    CHECK(level.layout.name() == "Cave");
    CHECK(level.layout.background() == Color{0x10, 0x20, 0x30});
    CHECK(level.bounds == Rect{{0, 0}, {12, 8}});
    REQUIRE(level.layers.size() == 2);
    CHECK(level.layers[0].layer.name() == "Ground");
    CHECK(level.layers[1].layer.opacity() == 0.25);
    CHECK_FALSE(level.layers[1].layer.visible());
    CHECK(level.layers[1].layer.render_cells() == RenderCells::automatic);
    CHECK(level.tilemap("Art").position() == Vec2(-3, 5));
    CHECK(level.warnings.empty());
}

TEST_CASE_FIXTURE(LdtkFiles, "LDtk tiles stack, flip, fade and leave the grid") {
    const Level level = load(project(tiles(R"({"px": [4, 0], "src": [4, 0], "f": 1},
        {"px": [4, 0], "src": [0, 4], "f": 2}, {"px": [-5, 9], "src": [4, 0], "a": 0.2})")));
    const std::vector<Instance>& maps = level.layer("Art").tilemaps;
    REQUIRE(maps.size() == 2);
    CHECK(maps[0].get<Tilemap>().tile({1, 0}) == Tile{.id = 2, .flip_x = true});
    CHECK(maps[1].get<Tilemap>().tile({1, 0}) == Tile{.id = 3, .flip_y = true});
    CHECK(kind_at(maps[1], {1, 0}).image.pixel({1, 2}) == Color{1, 6, 0});
    CHECK(kind_at(maps[0], {-1, 2}).offset == Vec2(-1, 1));
    CHECK(kind_at(maps[0], {-1, 2}).tint.a == 51);

    const Properties& said =
        maps[0].get<LevelTiles>().info(maps[0].get<Tilemap>().tile({-1, 2}).id).properties;
    CHECK(said.get<std::string>("data") == "slippery");
    CHECK(said.get<Property::Array>("tags") == Property::Array{"Icy"});
}

TEST_CASE_FIXTURE(LdtkFiles, "an LDtk tile larger than its cell hangs on the layer's pivot") {
    std::string text = project(
        layer("Art", "Tiles", R"("__tilesetDefUid": 2, "gridTiles": [{"px": [4, 4], "src": [0, 0]}])"));
    text = with(text, "\"tileGridSize\": 4", "\"tileGridSize\": 8");
    CHECK(kind_at(load(text).tilemap("Art"), {1, 1}).offset == Vec2(0, 4));
    text = with(text, "\"uid\": 1,", R"("uid": 1, "tilePivotX": 0.5, "tilePivotY": 1,)");
    CHECK(kind_at(load(text).tilemap("Art"), {1, 1}).offset == Vec2(-2, 0));
}

TEST_CASE_FIXTURE(LdtkFiles, "IntGrid values are tile ids, and solid on request") {
    const Level plain = load(project(values));
    const Instance grid = plain.tilemap("Ground");
    CHECK(grid.get<Tilemap>().tile({0, 1}).id == 3);
    CHECK(grid.get<Tilemap>().tile_count() == 3);
    CHECK(grid.get<LevelTiles>().info(3).class_name == "water");
    CHECK(kind_at(grid, {0, 1}).tint == Color{0, 0, 255});
    CHECK(grid.visible());
    CHECK_FALSE(solid_at(plain, {6, 2}));

    const std::string dressed =
        with(project(values), "\"intGridCsv\"",
             R"("__tilesetDefUid": 2, "autoLayerTiles": [{"px": [0, 0], "src": [0, 0]}], "intGridCsv")");
    const Level rock = load(dressed, {.solid_values = {1, 7}});
    CHECK_FALSE(rock.tilemap("Ground").visible());
    CHECK(solid_at(rock, {6, 2}));
    CHECK_FALSE(solid_at(rock, {2, 6}));
    CHECK(warned(rock, "no IntGrid value 7"));
    CHECK(rock.layout.count<Solid>() == 1);
    CHECK(rock.tilemap("Ground").has<Solid>());
    CHECK(plain.layout.count<Solid>() == 0);

    const Level all = load(dressed, {.solid_layers = {"Ground"}});
    CHECK(all.tilemap("Ground").has<Solid>());
    CHECK(solid_at(all, {2, 6}));
    CHECK_FALSE(solid_at(all, {2, 2}));
}

TEST_CASE_FIXTURE(LdtkFiles, "LDtk fields keep their types") {
    const auto field = [](const std::string& type, const std::string& value) {
        return R"({"__identifier": ")" + type + R"(", "__type": ")" + type + R"(", "__value": )" + value +
               "},";
    };
    const std::string fields =
        field("Int", "-7") + field("Float", "2") + field("Bool", "true") + field("Multilines", R"("a\nb")") +
        field("String", "null") + field("Color", R"("#FF8000")") + field("LocalEnum.Key", R"("Gold")") +
        field("FilePath", R"("art/a.txt")") + field("Array<Point>", R"([{"cx": 2, "cy": 1}, null])") +
        field("Tile", R"({"tilesetUid": 2, "x": 4, "y": 0, "w": 4, "h": 8})") +
        field("EntityRef", R"({"entityIid": "door", "levelIid": "first"})") +
        R"({"__identifier": "Novel", "__type": "Curve", "__value": 1})";
    const Level level = load(with(project(entity("\"fieldInstances\": [" + fields + "]")), "\"pxWid\": 12",
                                  R"("iid": "first", "pxWid": 12)"));
    const Properties& read = level.object("Door").get<LevelObject>().properties;
    CHECK(read.get<int>("Int") == -7);
    CHECK(read.at("Float").is<double>());
    CHECK(read.get<bool>("Bool"));
    CHECK(read.get<std::string>("Multilines") == "a\nb");
    CHECK(read.at("String").is_null());
    CHECK(read.get<Color>("Color") == Color{255, 128, 0});
    CHECK(read.get<std::string>("LocalEnum.Key") == "Gold");
    CHECK(read.get<std::filesystem::path>("FilePath") == dir / "art/a.txt");
    CHECK(read.get<Property::Array>("Array<Point>") == Property::Array{Vec2(10, 6), Property()});
    CHECK(read.get<Properties>("Tile").get<Vec2>("size") == Vec2(4, 8));
    CHECK(level.object(read.get<ObjectRef>("EntityRef")) == level.object("Door"));
    CHECK(level.properties.get<Properties>("__levelOf").get<std::string>("door") == "Cave");
    CHECK(read.get<Property::Array>("__tags") == Property::Array{"exit"});
    CHECK(warned(level, "\"Curve\""));
}

TEST_CASE_FIXTURE(LdtkFiles, "an LDtk text of several lines reads the same when LDtk has escaped it twice") {
    const std::string text =
        with(project(entity(R"("fieldInstances": [
        {"__identifier": "once", "__type": "String", "defUid": 8, "__value": "a\nb\\n"},
        {"__identifier": "twice", "__type": "Array<String>", "defUid": 8, "__value": ["a\\nb\\\\n"]},
        {"__identifier": "doubled", "__type": "String", "defUid": 9, "__value": "\\\\c\\\\n"},
        {"__identifier": "line", "__type": "String", "defUid": 9, "__value": "C:\\new"}])")),
             "\"uid\": 3,",
             R"("uid": 3, "fieldDefs": [{"uid": 8, "type": "F_Text"}, {"uid": 9, "type": "F_String"}],)");
    const Properties read = load(text).object("Door").get<LevelObject>().properties;
    CHECK(read.get<std::string>("once") == "a\nb\\n");
    CHECK(read.get<Property::Array>("twice") == Property::Array{"a\nb\\n"});
    CHECK(read.get<std::string>("line") == "C:\\new");
    CHECK(read.get<std::string>("doubled") == "\\c\\n");
    const Level art = load(with(project(tiles("")), "slippery", R"(a\\nb)"));
    CHECK(art.tilemap("Art").get<LevelTiles>().info(2).properties.get("data", "") == "a\nb");
}

TEST_CASE_FIXTURE(LdtkFiles, "an LDtk entity fills its box around its pivot, and shows its tile") {
    const std::string text =
        project(entity(R"("__tile": {"tilesetUid": 2, "x": 4, "y": 4, "w": 4, "h": 4})"));
    const Instance door = load(text).object("Door");
    CHECK(door.position() == Vec2(8, 4));
    CHECK(door.bounds() == Rect{{4, 0}, {12, 4}});
    CHECK(door.image().pixel({0, 0}) == Color{4, 4, 0});
    CHECK(load(with(text, "Stretch", "Repeat")).object("Door").has<TiledBackground>());
    const Level sliced = load(with(text, "\"Stretch\"", R"("NineSlice", "nineSliceBorders": [1, 2, 0, 1])"));
    CHECK(sliced.object("Door").get<NinePatch>().borders() == Borders{1, 1, 2, 0});
    CHECK(warned(load(with(text, "Stretch", "Swirl")), "\"Swirl\""));
    CHECK(warned(load(with(text, "\"art/sheet.bmp\"", R"(null, "embedAtlas": "LdtkIcons")")), "icon atlas"));

    const Image own = engine.make_image({1, 1}, std::vector<Color>(1));
    const ObjectType type = engine.define({.name = "Door", .image = own});
    const Instance typed = load(text).object("Door");
    CHECK(typed.type() == type);
    CHECK(typed.image() == own);
    CHECK(typed.bounds() == Rect{{4, 0}, {12, 4}});
}

TEST_CASE_FIXTURE(LdtkFiles,
                  "a picture that a hook gives an LDtk entity is not fitted as its tile would be") {
    struct Disguise {
        static void install(Layout layout) {
            layout.on_added<Disguise>(
                [](Instance instance, const Disguise& disguise) { instance.set_image(disguise.image); });
        }
        Image image;
    };
    const std::string text =
        with(project(entity(R"("__tile": {"tilesetUid": 2, "x": 4, "y": 4, "w": 4, "h": 4})")), "\"Stretch\"",
             R"("Repeat", "tileOpacity": 0.25)");
    CHECK(load(text).object("Door").opacity() == 0.25);

    const Image own = engine.make_image({1, 1}, std::vector<Color>(1));
    engine.define({.name = "Door", .components = {Disguise{own}}});
    const Instance door = load(text).object("Door");
    CHECK(door.image() == own);
    CHECK(door.drawable() == nullptr);
}

TEST_CASE_FIXTURE(LdtkFiles, "an LDtk entity that is smaller than its tile shows the part at its pivot") {
    const std::string text =
        project(entity(R"("__tile": {"tilesetUid": 2, "x": 0, "y": 0, "w": 8, "h": 8})"));
    const Level cropped = load(with(text, "Stretch", "FullSizeCropped"));
    CHECK(drawn_at(engine, cropped, {5, 0}) == Color{1, 4, 0});
    CHECK(drawn_at(engine, cropped, {5, 4}) == cropped.layout.background());
    CHECK(drawn_at(engine, load(with(text, "Stretch", "Crop")), {5, 0}) == Color{1, 0, 0});
}

TEST_CASE_FIXTURE(LdtkFiles, "LDtk's parallax moves and scales a layer as the editor does") {
    const Vec2 camera{40, -20}, factor{0.25, 0.5}, point{4, 8}, middle = Vec2(engine.config().viewport) / 2.0;
    const auto seen = [&](const std::string& scaling, bool parallax) {
        const Level level =
            load(with(project(values), "\"uid\": 1,",
                      R"("uid": 1, "parallaxFactorX": 0.25, "parallaxFactorY": 0.5, "parallaxScaling": )" +
                          scaling + ","),
                 {.parallax = parallax});
        level.layout.camera().set_center(camera);
        level.layout.camera().set_zoom(2);
        const Instance grid = level.tilemap("Ground");
        return camera + (grid.layer().to_screen(grid.position() + point) - middle) / 2.0;
    };
    CHECK(near(seen("true", true), point * 0.75 + camera * factor));
    CHECK(near(seen("false", true), point + (camera - Vec2(6, 4)) * factor));
    CHECK(near(seen("true", false), point));
}

TEST_CASE_FIXTURE(LdtkFiles, "LDtk levels are found in every world and in files of their own") {
    write("game/Far.ldtkl",
          with(level(values, "Far"), "\"pxWid\"", R"("worldX": 24, "worldY": -8, "bgRelPath": "art/sheet.bmp",
        "__bgPos": {"topLeftPx": [1, 2], "scale": [2, 3], "cropRect": [1, 0, 4.5, 2]},
        "__neighbours": [{"levelIid": "far", "dir": "e"}], "pxWid")"));
    const std::string text = with(project_of(""), "\"levels\": []", R"("levels": [], "worlds": [
        {"identifier": "Day", "levels": [)" + level("") + R"(]},
        {"identifier": "Night", "levels": [)" + level(values) + R"(,
            {"identifier": "Far", "iid": "far", "layerInstances": null, "externalRelPath": "game/Far.ldtkl"}]}])");
    CHECK(load(text).layers.empty());
    CHECK(level_names(dir / "game.ldtk") == std::vector<std::string>{"Day/Cave", "Night/Cave", "Far"});
    CHECK(load(text, {.level = "Night/Cave"}).layers.size() == 1);
    CHECK_ERROR(not_found, "no level \"Noon\"; it has \"Day/Cave\"", load(text, {.level = "Noon"}));

    const Level far = load(text, {.level = "Night/Far"});
    CHECK(far.properties.get<std::string>("__world") == "Night");
    CHECK(far.properties.get<Vec2>("__worldPosition") == Vec2(24, -8));
    CHECK(far.properties.get<Property::Array>("__neighbours")
              .at(0)
              .as<Properties>()
              .get<std::string>("level") == "Far");
    CHECK(far.layers.front().layer.draw_order().at(0).bounds() == Rect{{1, 2}, {10, 8}});
    CHECK(far.files.size() == 3);

    std::filesystem::remove(dir / "game/Far.ldtkl");
    CHECK_ERROR(not_found, "worlds[1].levels[1].externalRelPath", load(text, {.level = "far"}));
}

TEST_CASE_FIXTURE(LdtkFiles, "LDtk's old forms of IntGrid, tileset and entity are read") {
    std::string text = project(layer("Ground", "IntGrid", R"("intGrid": [{"coordId": 4, "v": 1}],
        "autoLayerTiles": [{"px": [0, 0], "src": [4, 4]}])") +
                               "," +
                               with(entity(R"("__tile": {"tilesetUid": 2, "srcRect": [4, 0, 4, 4]})"),
                                    R"("width": 8, "height": 4, )", ""));
    text = with(with(with(text, "1.5.3", "0.5.2"), "\"value\": 3, ", ""), "\"uid\": 1,",
                R"("uid": 1, "autoTilesetDefUid": 2,)");
    const Level level = load(text);
    CHECK(level.tilemap("Ground").get<Tilemap>().tile({1, 1}).id == 2);
    CHECK(level.tilemap("Ground").get<LevelTiles>().info(2).class_name == "water");
    CHECK(level.layer("Ground").tilemaps.at(1).get<Tilemap>().tile({0, 0}).id == 4);
    CHECK(level.object("Door").size() == Vec2(2, 6));
    CHECK(level.object("Door").image().pixel({0, 0}) == Color{4, 0, 0});
}

TEST_CASE_FIXTURE(LdtkFiles, "an LDtk project saved on Windows reads the same") {
    std::filesystem::rename(dir / "art", dir / u8"d\u00E9cor 1");
    const std::string text = with(project(tiles(R"({"px": [0, 0], "src": [4, 4]})")), "art/",
                                  "d\xC3\xA9"
                                  "cor 1\\\\");
    const Level level = load_level(engine, write("GAME.LDTK", "\xEF\xBB\xBF" + with(text, "\n", "\r\n")));
    CHECK(kind_at(level.tilemap("Art"), {0, 0}).image.pixel({0, 0}) == Color{4, 4, 0});
}

TEST_CASE_FIXTURE(LdtkFiles, "what LDtk's loader cannot honour is named in a warning") {
    CHECK(warned(load(project(layer("Sound", "Audio", "\"seed\": 1"))), "\"Audio\""));
    CHECK(warned(load(project(tiles(R"({"px": [0, 0], "src": [8, 0]})"))),
                 "outside the image of tileset \"Sheet\""));
    CHECK(warned(load(with(project(""), "1.5.3", "1.10.0")), "1.10.0 is newer"));
}

TEST_CASE_FIXTURE(LdtkFiles, "a broken LDtk project gives file, place and cause, and leaves no layout") {
    const std::string good = project(tiles(R"({"px": [0, 0], "src": [0, 0]})") + "," + values);
    const auto broken = [&](std::string_view part, std::string_view by) {
        return load(with(good, part, by));
    };
    CHECK_ERROR(bad_file, "game.ldtk: line 1, column", broken(":", ""));
    CHECK_ERROR(bad_file, "game.ldtk: levels[0].layerInstances[0].autoLayerTiles[0].px: expected 2 numbers",
                broken("[0, 0]", "[0]"));
    CHECK_ERROR(bad_file, "intGridCsv: 3x2 cells need 6 values, but there are 5", broken("[0, 1,", "[1,"));
    CHECK_ERROR(bad_file, "no tileset with the UID 9", broken("DefUid\": 2", "DefUid\": 9"));
    CHECK_ERROR(bad_file, "__gridSize: must be at least 1", broken("gridSize\": 4", "gridSize\": 0"));
    CHECK_ERROR(bad_file, "older than 0.5", broken("1.5.3", "0.3.0"));
    CHECK_ERROR(bad_file, "no levels", load(project_of("")));
    CHECK_ERROR(not_found, "defs.tilesets[0].relPath", broken("sheet.bmp", "gone.png"));
    CHECK_ERROR(limit_exceeded, "more than 4194304 tiles", broken("\"pxWid\": 8", "\"pxWid\": 200000000"));
    CHECK_ERROR(limit_exceeded, "value 70000", broken("[0, 1,", "[70000, 1,"));
    CHECK_ERROR(limit_exceeded, "200000000x2 cells",
                load(project(with(values, "cWid\": 3", "cWid\": 200000000"))));
    CHECK(engine.layouts().empty());
}

TEST_CASE_FIXTURE(LdtkFiles, "an Aseprite file serves as an LDtk tileset") {
    const auto chunk = [&](int type, const std::string& body) {
        return words({static_cast<int>(body.size()) + 6, 0, type}) + body;
    };
    const auto layer_chunk = [&](int visible, int opacity) {
        return chunk(0x2004, words({visible, 0, 0, 0, 0, 0, opacity, 0, 0}));
    };
    const auto cel = [&](int index, int x, int type, const std::string& data) {
        return chunk(0x2005, words({index, x, 0}) + '\xFF' + words({type, 0}) + std::string(5, '\0') +
                                 words({1, 1}) + data);
    };
    const std::string red = words({0x00FF, 0xFF00});
    const std::string packed_blue =
        words({0x0178, 0x0401, 0xFB00}) + '\xFF' + words({0, 0xFFFF, 0x0103, 0xFF01});
    std::string file = words({0, 0, 0xA5E0, 1, 4, 4, 32, 1});
    file.resize(128);
    file += words({0, 0, 0xF1FA, 6, 100, 0, 0, 0}) + layer_chunk(1, 255) + layer_chunk(1, 51) +
            layer_chunk(0, 255) + cel(1, 1, 2, packed_blue) + cel(0, 1, 0, red) + cel(2, 2, 0, red);

    const std::string text =
        with(project(tiles(R"({"px": [0, 0], "src": [0, 0]})")), "sheet.bmp", "sheet.aseprite");
    write("art/sheet.aseprite", file);
    const Image tile = kind_at(load(text).tilemap("Art"), {0, 0}).image;
    CHECK(tile.pixel({1, 0}) == Color{204, 0, 51});
    CHECK(tile.pixel({2, 0}).a == 0);

    write("art/sheet.aseprite", file.substr(0, file.size() - 1));
    CHECK_ERROR(bad_file, "the data ends too soon", load(text));
    write("art/sheet.aseprite", file.replace(8, 4, words({60000, 60000})));
    CHECK_ERROR(limit_exceeded, "60000x60000", load(text));
}
