// The files that levels and sheets refer to: misspelled, missing, moved, or of the wrong kind.
#include "base/within_memory.hpp"
#include "formats/art_files.hpp"
#include "formats/json.hpp"
#include "formats/ldtk_files.hpp"
#include "formats/levels/moved_files.hpp"
#include "support/aseprite_file.hpp"

namespace strata::test {
namespace {

namespace fs = std::filesystem;

struct ReferredFiles : LdtkFiles {
    fs::path map(const std::string& body) const {
        return write("game/maps/map.tmx",
                     "<map width='1' height='1' tilewidth='1' tileheight='1'>" + body + "</map>");
    }
    static std::string tileset(const std::string& picture) {
        return "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='" + picture +
               "' width='2' height='1'/></tileset>";
    }
    static std::string cell(int gid) {
        return "<layer width='1' height='1'><data encoding='csv'>" + std::to_string(gid) + "</data></layer>";
    }
    // What the object shows once another engine has loaded the save, and nothing else.
    std::string shown_by_save() const {
        Engine later;
        load_game(later, dir / "slot");
        std::string shown;
        later.layouts().back().each<LevelObject>(
            [&](Instance each, LevelObject&) { shown = letters_of(each.image()); });
        return shown;
    }
    void save(const Level& level) {
        engine.go_to(level.layout);
        engine.tick();
        save_game(engine, dir / "slot");
    }

    std::string object = "<objectgroup><object id='7' type='coin' gid='2'/></objectgroup>";
};

TEST_CASE_FIXTURE(ReferredFiles, "a path is found whatever its case and however its accents are composed") {
    const fs::path picture = paint_letters(dir / u8"game/e\u0301te\u0301/\u0436.bmp", "ab");
    write(u8"game/\u00C9t\u00E9/other.bmp", "");
    write("game/sets/Coins.tsx", tileset("..\\\xC3\x89T\xC3\x89\\\xD0\x96.BMP"));
    write("game/maps/coin.tx",
          "<template><tileset firstgid='1' source='../SETS/coins.tsx'/><object gid='2'/></template>");
    const Level found =
        load_level(engine, map("<properties><property name='next' type='file' value='COIN.tx'/></properties>"
                               "<objectgroup><object template='Coin.TX'/></objectgroup>"));
    CHECK(found.warnings.empty());
    CHECK(std::ranges::count(found.files, picture) == 1);
    CHECK(found.properties.get<fs::path>("next") == dir / "game/maps/coin.tx");
    save(found);
    CHECK(shown_by_save() == "b");

    write("levels/cave.ldtkl", level(tiles(R"({"px": [0, 0], "src": [0, 0]})")));
    const std::string apart = project_of(R"({"identifier": "Cave", "externalRelPath": "Levels/Cave.ldtkl"})");
    CHECK(load(with(apart, "art/sheet", "ART/Sheet")).files.size() == 3);
    const fs::path atlas = write("a.atlas", "Art/SHEET.bmp\nr\nbounds:0,0,1,1");
    CHECK(load_sheet(engine, atlas).files.back() == dir / "art/sheet.bmp");

    paint_letters(dir / "ART/sheet.bmp", "x");
    if (fs::equivalent(dir / "ART", dir / "art")) return;  // this disk ignores case itself
    CHECK_ERROR(not_found, "ART/sheet.bmp\" or \"" + detail::path_text(dir / "art/sheet.bmp"),
                load_sheet(engine, atlas));
    CHECK(load(apart).warnings.empty());
}

TEST_CASE_FIXTURE(ReferredFiles, "a picture need not exist unless something shows it") {
    paint_letters(dir / "game/maps/here.bmp", "x");
    const std::string sets = tileset("gone.png") + R"(<tileset firstgid='3'>
        <tile id='0'><image source='here.bmp'/></tile><tile id='1'><image source='lost.png'/></tile><tile id='2'>
        <image source='here.bmp'/><animation><frame tileid='1' duration='9'/></animation></tile></tileset>)";
    const std::string sketch = "<imagelayer visible='0'><image source='sketch.png'/></imagelayer>";
    CHECK(load_level(engine, map(sets + cell(3) + sketch)).warnings.size() == 3);
    CHECK_ERROR(not_found, "gone.png\", which does not exist", load_level(engine, map(sets + cell(2))));
    CHECK_ERROR(not_found, "lost.png", load_level(engine, map(sets + cell(4))));
    CHECK_ERROR(not_found, "lost.png", load_level(engine, map(sets + cell(5))));
    CHECK_ERROR(not_found, "object 7 shows", load_level(engine, map(sets + object)));
    engine.define({.name = "coin", .image = engine.load_image(dir / "art/sheet.bmp")});
    CHECK(load_level(engine, map(sets + object)).objects.at(0).size() == Vec2{1, 1});

    CHECK(load(with(project(tiles("")), "sheet.bmp", "gone.png")).warnings.size() == 1);
}

TEST_CASE_FIXTURE(ReferredFiles,
                  "a game redirects pictures that have moved, and its saves remember where to") {
    paint_letters(dir / "game/pictures/coins.bmp", "ab");
    const auto redirect = [&](const fs::path& missing) { return dir / "game/pictures" / missing.filename(); };
    for (const std::string written :
         {"../../editor/Coins.bmp", "/home/artist/coins.bmp", "C:\\art\\coins.bmp"}) {
        save(load_level(engine, map(tileset(written) + object), {.redirect = redirect}));
        CHECK(shown_by_save() == "b");
    }
    const std::vector<detail::MovedFile> moved{
        {"../../home/artist/coins.bmp", "../pictures/coins.bmp", "/gone/coins.bmp"},
        {"../../home/other/coins.bmp", "../other.bmp", "/kept/other.bmp"}};
    const auto after_moving = detail::redirect_again(dir / "game/maps/map.tmx", moved);
    CHECK(after_moving("/home/artist/coins.bmp") == dir / "game/pictures/coins.bmp");
    CHECK(after_moving("/home/other/coins.bmp") == "/kept/other.bmp");
    CHECK(after_moving("/home/artist/gems.bmp").empty());

    CHECK_ERROR(not_found, "pictures/none.bmp",
                load_level(engine, map(tileset("none.bmp") + object), {.redirect = redirect}));
    for (const std::string& body :
         {tileset("none.bmp") + object, "<tileset firstgid='1' source='none.tsx'/>" + cell(1),
          std::string("<imagelayer><image source='none.bmp'/></imagelayer>")})
        CHECK_ERROR(not_found, "maps/none.", load_level(engine, map(body), {.redirect = redirect}));
    const auto full = [](const fs::path& missing) {
        CHECK(missing == "C:/art/coins.bmp");
        return fs::path();
    };
    CHECK(load_level(engine, map(tileset("C:\\art\\coins.bmp")), {.redirect = full}).warnings.size() == 1);
    const Sheet sheet =
        load_sheet(engine, write("a.atlas", "coins.bmp\nr\nbounds:1,0,1,1"), {.redirect = redirect});
    CHECK(letters_of(sheet.frames[0].image) == "b");
}

TEST_CASE_FIXTURE(ReferredFiles, "a file of a kind that is not read is named as such") {
    const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    const std::vector<std::array<std::string, 3>> kinds{
        {"art.psd", "8BPS....", "a Photoshop document"},
        {"cave.tscn", "[gd_scene format=3]", "a Godot scene"},
        {"set.json", R"({"type": "tileset", "tilewidth": 8})", "a Tiled tileset"},
        {"set.tmx", "<tileset/>", "a Tiled tileset"},
        {"cave.ldtkl", R"({"layerInstances": []})", "one level of an LDtk project"},
        {"art.xml", "<?xml version='1.0'?><TextureAtlas/>", "an XML atlas"},
        {"big.tmx", pointer, "a Git LFS pointer"},
        {"big.ldtk", pointer, "a Git LFS pointer"},
        {"big.atlas", pointer, "a Git LFS pointer"},
        {"big.aseprite", pointer, "a Git LFS pointer"}};
    for (const auto& each : kinds) {
        const fs::path path = write(each[0], each[1]);
        const std::string kind = "this file is " + each[2];
        CHECK_ERROR(bad_file, kind, load_level(engine, path));
        CHECK_ERROR(bad_file, kind, load_sheet(engine, path));
        CHECK_ERROR(bad_file, kind, engine.load_image(path));
    }
    CHECK_ERROR(bad_file, "a sprite sheet; load_sheet",
                load_level(engine, pack_sheet(dir / "a", "a", packed_at("a", 0))));
    CHECK_ERROR(bad_file, "a Tiled map; load_level", load_sheet(engine, map("")));
    CHECK_ERROR(bad_file, "a BMP image; load_image", load_sheet(engine, dir / "art/sheet.bmp"));
    CHECK_ERROR(bad_file, "Photoshop", load_level(engine, map(tileset("../../art.psd") + object)));
    CHECK(load_level(engine, map(tileset("../../art.psd"))).warnings.size() == 1);
    CHECK_ERROR(bad_file, "Git LFS",
                load_level(engine, map("<tileset firstgid='1' source='../../big.tmx'/>")));
}

TEST_CASE_FIXTURE(ReferredFiles, "what would exhaust the memory is past a limit") {
    const auto parse = [&](const std::string& text) {
        return detail::JsonFile(write("a.json", text), {"data"}, {.max_values = 4}).root().is_object();
    };
    CHECK(parse(R"({"name": ",\",[,{,", "data": [1, 2, 3, 4, 5]})"));
    CHECK_ERROR(limit_exceeded, "5 values", parse(R"({"rest": [1, 2, 3, 4]})"));
    CHECK_ERROR(limit_exceeded, "5 values", parse(R"({"data": [1, 2, 3, 4294967296]})"));
    CHECK_ERROR(limit_exceeded, "a.png: there is not enough memory",
                detail::within_memory("a.png", [] { throw std::bad_alloc(); }));
}

TEST_CASE_FIXTURE(ReferredFiles, "a tileset need not exist unless something is from it") {
    engine.define({.name = "coin", .image = engine.load_image(dir / "art/sheet.bmp")});
    for (const std::string source : {"gone.tsx", ":/automap-tiles.tsx"}) {
        const std::string set = "<tileset firstgid='1' source='" + source + "'/>";
        CHECK(load_level(engine, map(set + cell(0))).warnings.size() == 1);
        CHECK_ERROR(not_found, source, load_level(engine, map(set + cell(1))));
        CHECK_ERROR(not_found, "object 7 is from the tileset", load_level(engine, map(set + object)));
    }
}

TEST_CASE_FIXTURE(ReferredFiles, "pictures that are too large together are refused before any is decoded") {
    // Decoding one would find it damaged.
    const std::string huge =
        aseprite::file({.width = 8192, .height = 8192},
                       {{aseprite::layer(), aseprite::cel_of_type(2, {}, aseprite::words({2, 1}))}});
    std::string layers, pages;
    for (int at = 0; at < 9; ++at) {
        const std::string name = std::to_string(at) + ".aseprite";
        write("game/maps/" + name, huge);
        if (at < 8) layers += "<group><imagelayer><image source='" + name + "'/></imagelayer></group>";
        pages += name + "\nr\nbounds:0,0,1,1\n\n";
    }
    write("game/maps/set.tsx",
          "<tileset><tile id='0'><image source='8.aseprite' trans='ff00ff'/></tile></tileset>");
    write("game/maps/a.tx", "<template><tileset firstgid='1' source='set.tsx'/><object/></template>");
    CHECK_ERROR(limit_exceeded, "pixels in all",
                load_level(engine, map(layers + "<objectgroup><object template='a.tx'/></objectgroup>")));
    CHECK_ERROR(limit_exceeded, "pixels in all", load_sheet(engine, write("game/maps/a.atlas", pages)));
}

}  // namespace
}  // namespace strata::test
