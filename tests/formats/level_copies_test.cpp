// What a file says once can be copied to any number of things. Here each copy is dropped before the next is
// made, so that reaching the limit takes little memory.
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

}  // namespace
}  // namespace strata::test
