#include "assets/image_file.hpp"
#include "replay/twins.hpp"
#include "support/bmfont_file.hpp"
#include "support/log_capture.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/ttf.hpp>

namespace strata::test {
namespace {

struct BmFiles : Twins {
    BmFiles() {
        paint("a.png", {{1, 2, 3, 4}, {5, 6, 7, 8}, {}, {}});
        paint("b&c.png", {{}, {9, 8, 7, 6}, {}, {}});
    }
    void paint(const char* name, const std::vector<Color>& row) const {
        detail::write_png(folder / name, {{std::ssize(row), 1}, row});
    }
    // A run-length TGA of 8 bits. The side is a multiple of 256.
    void paint_white(const char* name, std::size_t side) const {
        const auto high = static_cast<char>(side >> 8);
        const std::string header{0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, high, 0, high, 8, 0};
        write_text(folder / name, header + std::string(side * side / 64, '\xFF'));
    }
    const Font& load(const std::string& bytes, const TtfFontDef& def = {}, const char* name = "f.fnt") {
        write_text(folder / name, bytes);
        return load_font(engine, std::to_string(++count), folder / name, def);
    }
    double width(const Font& font, std::string_view text) {
        return measure_text(engine, text, {.font = &font}).size.x;
    }
    static std::string one_char(const std::string& common, const std::string& entry,
                                const std::string& page = "a.png") {
        return "common lineHeight=10 base=8 " + common + "\npage id=0 file=" + page + "\nchar " + entry +
               " x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=4\n";
    }

    ScratchDir folder;
    int count = 0;
};

TEST_CASE_FIXTURE(BmFiles, "each kind of BMFont file gives the same font, whatever it is called") {
    const DecimalCommas commas;
    const std::string text = text_bmfont("a.png", "b&c.png");
    for (const std::string& bytes :
         {text, as_on_windows(text), xml_bmfont("&#x61;.png", "b&amp;c.png"),
          binary_bmfont("a.png", "b&c.png"), text_bmfont("C:\\art\\a.png", "B&C.PNG")}) {
        CAPTURE(bytes);
        const Font& font = load(bytes, {.filtering = Filtering::linear}, "font.txt");
        CHECK(Vec2(font.line_height(), font.ascent()) == Vec2(10, 8));
        CHECK(width(font, "AVA A") == 9 - 2 + 6 + 9 + 3 + 9);
        const Glyph first = font.glyph('A').value(), second = font.glyph('V').value();
        CHECK(first.bearing == Vec2{-1, -5});
        CHECK(first.image.pixel({1, 0}) == Color{5, 6, 7, 8});
        CHECK(second.image.size() == glm::ivec2{3, 1});
        CHECK(second.image.pixel({0, 0}) == Color{9, 8, 7, 6});
        CHECK(second.image.filtering() == Filtering::linear);
        CHECK(!font.glyph('B'));
    }
    CHECK(width(load(text, {.kerning = false}), "AV") == 15);
    CHECK(width(load(text, {.fallbacks = {&builtin_font(engine)}}), "AB") == 15);
}

TEST_CASE_FIXTURE(BmFiles, "FontBuilder's XML has its picture under its own name") {
    const Font& font =
        load(R"(<Font size="6" height="12"><Char width="5" offset="-1 9" rect="2 0 2 2" code=" "/>
        <Char width="7" offset="-1 2" rect="0 0 2 1" code="&quot;"><Kerning advance="-3" id="é"/></Char>
        <Char width="4" offset="0 0" rect="1 0 1 1" code="&#233;"/></Font>)",
             {}, "a.fnt");
    CHECK(font.ascent() == 10);
    CHECK(width(font, "\"é\"") == 15);
    CHECK(font.glyph(U'é')->image.pixel({0, 0}) == Color{5, 6, 7, 8});
}

TEST_CASE_FIXTURE(BmFiles, "a BMFont glyph comes from the channels that hold it") {
    const auto shown = [&](Color stored, const std::string& common, const std::string& channel = "15") {
        paint("a.png", {stored});
        return load(one_char(common, "id=65 chnl=" + channel)).glyph('A')->image.pixel({0, 0});
    };
    const auto ink = [](std::uint8_t alpha) { return Color{255, 255, 255, alpha}; };
    CHECK(shown({90, 90, 90}, "alphaChnl=1") == ink(90));
    CHECK(shown({90, 90, 90, 90}, "alphaChnl=1") == ink(90));
    CHECK(shown({90, 90, 90, 200}, "alphaChnl=1") == Color{90, 90, 90, 200});
    CHECK(shown({0, 90, 0, 0}, "alphaChnl=3 redChnl=3") == ink(90));
    CHECK(shown(ink(50), "alphaChnl=2 redChnl=4") == Color{0, 0, 0, 100});
    for (const int channel : {1, 2, 4, 8})
        CHECK(shown({4, 2, 1, 8}, "packed=1", std::to_string(channel)) == ink(std::uint8_t(channel)));
    CHECK(shown({200, 2, 1, 8}, "packed=1 alphaChnl=2", "4") == Color{145, 145, 145});
    CHECK(shown({4, 2, 1, 8}, "packed=1") == Color{4, 2, 1, 8});
}

TEST_CASE_FIXTURE(BmFiles, "a BMFont's ids may be a code page's, or stand for missing characters") {
    CHECK(load("info charset=\"RUSSIAN\" unicode=0\n" + one_char("", "id=223")).glyph(U'Я'));
    CHECK(load("info charset=\"\" unicode=0\n" + one_char("", "id=223")).glyph(U'ß'));
    for (const char* id : {"id=-1", "id=0"}) CHECK(width(load(one_char("", id)), "xy") == 8);
    const LogCapture log;
    load(one_char("", "id=65", "old.png"), {}, "a.fnt");
    CHECK(log.count("\"a.png\" is used") == 1);
}

TEST_CASE_FIXTURE(BmFiles, "a bad BMFont file is refused with its name and line") {
    const std::string xml = xml_bmfont("a.png", "a.png"), binary = binary_bmfont("a.png", "a.png");
    for (const auto& each : std::initializer_list<std::pair<std::string, const char*>>{
             {as_on_windows(one_char("", "id=65 x=1,5")),
              "f.fnt: line 3: x must be a number, but is \"1,5\""},
             {one_char("", "id=65 width=-1"), "line 3: width must be from 0"},
             {one_char("", "id=65 xadvance=1e9"), "line 3: xadvance is too large"},
             {one_char("", ""), "line 3: the char has no id"},
             {one_char("", "id=65 page=1"), "line 3: the character 65 is on page 1"},
             {one_char("", "id=65 x=4"), "line 3: the character 65 lies outside"},
             {one_char("\ndistanceField", "id=65"), "line 2: a font of distance fields"},
             {"info face=a", "no height"},
             {"common lineHeight=1", "no characters"},
             {xml.substr(0, xml.size() - 7), "cut short"},
             {binary.substr(0, binary.size() - 1), "cut short"},
             {"BMF\2", "version 2"},
             {"{\"chars\": []}", "this file is JSON"}}) {
        CHECK_ERROR(bad_file, each.second, load(each.first));
        CHECK(find_font(engine, std::to_string(count)) == nullptr);
    }
    CHECK_ERROR(not_found, "gone.png", load(one_char("", "id=65", "gone.png")));
    paint_white("big.tga", 8192);
    const std::string third = one_char("", "id=1 page=2", "big.tga") + "page id=2 file=big.tga";
    CHECK_ERROR(limit_exceeded, "pixels", load(text_bmfont("big.tga", "big.tga") + third));
    write_text(folder / "f.fnt", "info ");
    std::filesystem::resize_file(folder / "f.fnt", (64 << 20) + 1);
    CHECK_ERROR(limit_exceeded, "64 MiB", load_font(engine, "big", folder / "f.fnt"));
}

TEST_CASE_FIXTURE(BmFiles, "a BMFont's pages are freed while no text shows it, and a save finds it by name") {
    const Font& font = load(text_bmfont("a.png", "a.png"));
    const Instance label = layer.spawn(red, {});
    label.add(Text("AV", {.font = &font, .wrap = false}));
    load_font(other.engine, font.name(), folder / "f.fnt");
    CHECK(instances_of(copy())[0].get<Text>().measure().size == Vec2{13, 10});

    // A glyph that is read again shows the page as it is by then.
    paint("a.png", {{7, 7, 0}, {}, {}, {}});
    paint_white("big.tga", 2048);
    const auto first_pixel_after_crowding = [&] {
        for (int more = 0; more < 3; ++more) load(one_char("", "id=65", "big.tga"), {}, "big.fnt");
        tick(2);
        return font.glyph('A')->image.pixel({0, 0});
    };
    label.get<Text>().measure();
    CHECK(first_pixel_after_crowding() == Color{1, 2, 3, 4});
    label.destroy();
    tick();
    CHECK(first_pixel_after_crowding() == Color{7, 7, 0});
}

}  // namespace
}  // namespace strata::test
