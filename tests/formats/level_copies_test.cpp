// What a file says once can be copied to any number of things. The Tiled maps drop each copy before the next
// is made, so that reaching the limit takes little memory.
#include "formats/ldtk_files.hpp"
#include "formats/tiled_files.hpp"

namespace strata::test {
namespace {

const std::string mebibyte(1 << 20, 'a');

std::string repeated(int times, const std::string& part) {
    std::string text;
    for (; times > 0; --times) text += part;
    return text;
}

TEST_CASE_FIXTURE(TiledFiles, "a Tiled map inherits at most 1 GiB from its groups and templates") {
    const std::string large = "<properties><property name='p' value='" + mebibyte + "'/></properties>";
    const Level few = tmx("<group>" + large + repeated(3, "<objectgroup/>") + "</group>");
    CHECK(few.layers.at(2).properties.get<std::string>("p").size() == mebibyte.size());
    CHECK_ERROR(limit_exceeded, "1 GiB", tmx("<group>" + large + repeated(1025, "<group/>") + "</group>"));

    write("sign.tx", "<template><object><text>" + mebibyte + "</text></object></template>");
    tiles = "<tile id='0'><objectgroup>" + repeated(1025, "<object template='sign.tx'/>") +
            "</objectgroup></tile>";
    CHECK_ERROR(limit_exceeded, "1 GiB", tmx(""));
    CHECK(engine.layouts().size() == 1);
}

TEST_CASE_FIXTURE(LdtkFiles, "the tiles of an LDtk level inherit at most 1 GiB from their tags") {
    const std::string text = with(project(tiles(R"({"px": [4, 0], "src": [4, 4]})")), "Icy", mebibyte);
    CHECK(load(text).layers.size() == 1);
    CHECK_ERROR(limit_exceeded, "1 GiB", load(with(text, "[1]", "[" + repeated(1024, "1,") + "1]")));
}

TEST_CASE_FIXTURE(TiledFiles, "a Tiled map counts the chunks that its cells lie in, before it decodes any") {
    CHECK_ERROR(limit_exceeded, "262144 chunks",
                tmx("<layer width='1' height='9000000'><data encoding='csv'>?</data></layer>"));
    CHECK_ERROR(limit_exceeded, "1048576 objects",
                tmx("<objectgroup>" + repeated((1 << 20) + 1, "<object/>") + "</objectgroup>"));
    CHECK_ERROR(limit_exceeded, "map.tmx: there is not enough memory",
                tmx("<objectgroup><object/></objectgroup>",
                    {.on_object = [](Instance, const LevelObject&) { throw std::bad_alloc(); }}));
    CHECK(engine.layouts().empty());
}

TEST_CASE_FIXTURE(TiledFiles, "a high tile id takes no more room than a low one") {
    const Level level =
        tmx("<tileset firstgid='9'><tile id='50000000'><image source='tiles.bmp'/></tile></tileset>" +
            cells("encoding='csv'>50000009,77,0,2"));
    CHECK(tile(level, 0, 0) == Tile{50'000'009});
    CHECK(tile(level, 1, 0) == Tile{});
    const Snapshot snapshot = take_snapshot(level.layout);
    CHECK(snapshot.bytes().size() < 4000);
    restore_snapshot(engine, snapshot).each<Tilemap>([](Instance, const Tilemap& map) {
        CHECK(map.definition().tileset.tile(50'000'009).image.size() == glm::ivec2(16, 8));
        CHECK_FALSE(map.definition().tileset.tile(77).image);
    });
}

TEST_CASE_FIXTURE(LdtkFiles, "LDtk's high values and overstated tilesets take no room") {
    const std::string layers = layer("Ground", "IntGrid", R"("intGridCsv": [65535, 0, 0, 0, 0, 0])") + "," +
                               tiles(R"({"px": [4, 0], "src": [4, 4]})");
    const Level level =
        load(with(project(layers), R"("pxWid": 8, "pxHei": 8)", R"("pxWid": 8000, "pxHei": 8000)"));
    CHECK(level.tilemap("Art").get<Tilemap>().tile({1, 0}).id == 2002);
    CHECK(take_snapshot(level.layout).bytes().size() < 4000);
}

}  // namespace
}  // namespace strata::test
