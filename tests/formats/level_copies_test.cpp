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

}  // namespace
}  // namespace strata::test
