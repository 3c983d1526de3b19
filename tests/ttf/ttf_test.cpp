// TrueType fonts: the sandbox's own, and DejaVu Sans.
#include "support/checks.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/strata.hpp>
#include <strata/ttf.hpp>

namespace strata::test {

TEST_CASE("glyphs that reach before the pen or above the line stand on the baseline") {
    Engine engine;
    const Font& font = load_font(engine, "font", REAL_FONT, {.size = 100});
    const auto foot = [&](char32_t character) {
        const Glyph glyph = font.glyph(character).value_or(Glyph{});
        return glyph.bearing.y + glyph.image.size().y;
    };
    CHECK(font.glyph(U'Ẳ').value_or(Glyph{}).bearing.y < -font.ascent());
    CHECK(foot(U'Ẳ') == 0);
    CHECK(foot('A') == 0);
    CHECK(foot('j') == 21);
    CHECK(font.glyph('j').value_or(Glyph{}).bearing.x == -2);
}

TEST_CASE("pairs are kerned, from the old table or the new") {
    const ScratchDir folder;
    std::string bytes = read_text(REAL_FONT);
    bytes.replace(bytes.find("kern"), 4, "kerm");  // which leaves the pairs in GPOS alone, as in newer fonts
    write_text(folder / "newer.ttf", bytes);

    Engine engine;
    const Font& older = load_font(engine, "older", REAL_FONT, {.size = 48});
    const Font& newer = load_font(engine, "newer", folder / "newer.ttf", {.size = 48});
    const Font& plain = load_font(engine, "plain", REAL_FONT, {.size = 48, .kerning = false});
    CHECK(older.kerning('T', 'o') == -8);  // -348 of 2,048 units
    CHECK(plain.kerning('T', 'o') == 0);
    CHECK(older.kerning('f', 'i') == 0);  // a ligature is not a pair
    for (const char32_t left : std::u32string_view(U"AFLTVYfjor 1é")) {
        for (const char32_t right : std::u32string_view(U"AJTVYaijlo., é"))
            CHECK(near(newer.kerning(left, right), older.kerning(left, right), 0));
    }

    const char* const line = "AVATAR To Yes, WAVE.";
    const double width = measure_text(engine, line, {.font = &newer}).size.x;
    CHECK(width == measure_text(engine, line, {.font = &older}).size.x);
    CHECK(width < measure_text(engine, line, {.font = &plain}).size.x - 30);
}

TEST_CASE("a pixel font at its own size measures the sum of its whole advances and pairs") {
    Engine engine;
    const Font& smooth = load_font(engine, "smooth", DISPLAY_FONT);
    const Font& blocky = load_font(engine, "blocky", DISPLAY_FONT, {.smooth = false});
    std::string words;
    double sum = 0;
    for (const char left : std::string_view("FLPTY7 r")) {
        for (char right = ' '; right <= '~'; ++right) {
            for (const char next : {left, right}) {
                if (!words.empty()) sum += smooth.kerning(char32_t(words.back()), char32_t(next));
                sum += smooth.glyph(char32_t(next)).value_or(Glyph{}).advance;
                words += next;
            }
        }
    }
    for (const Font* font : {&smooth, &blocky})
        CHECK(measure_text(engine, words, {.font = font}).size.x == sum);
}

TEST_CASE("unhinted text is as wide as its design") {
    Engine engine;
    const Font& font = load_font(engine, "font", REAL_FONT, {.size = 16, .hinting = Hinting::none});
    CHECK(font.glyph('n').value_or(Glyph{}).advance == 10);  // 10.14
    CHECK(font.glyph('o').value_or(Glyph{}).advance == 10);  // 9.79
}

TEST_CASE("a glyph is made once, and one that the font lacks is missing") {
    Engine engine;
    const Font& display = load_font(engine, "display", DISPLAY_FONT);
    CHECK(&get_font(engine, "display") == &display);
    CHECK(display.line_height() == 17);
    const Glyph capital = display.glyph('H').value_or(Glyph{});
    CHECK(capital.image.size() == glm::ivec2{9, 11});
    CHECK(capital.bearing == Vec2{0, -11});
    CHECK(display.glyph('H').value_or(Glyph{}).image == capital.image);
    CHECK(!display.glyph(' ').value_or(capital).image);
    for (char32_t character = ' '; character <= '~'; ++character) CHECK(display.glyph(character));
    // The second has the low 16 bits of an H.
    for (const char32_t absent : {U'音', U'\U00010048', char32_t{0xD800}, char32_t{0xFFFFFFFF}}) {
        CHECK(!display.glyph(absent));
        CHECK(display.kerning('T', absent) == 0);
    }
}

TEST_CASE("a font outlives its file, and another engine's fonts") {
    Engine engine;
    {
        const ScratchDir folder;
        std::filesystem::copy_file(REAL_FONT, folder / u8"é 字.TTF");
        load_font(engine, "font", folder / u8"é 字.TTF", {.size = 512});
        Engine other;
        load_font(other, "font", REAL_FONT);
    }
    CHECK(get_font(engine, "font").glyph('W').value_or(Glyph{}).image.size().y == 373);
}

TEST_CASE("a missing or bad font is an error that names it, and adds nothing") {
    const ScratchDir folder;
    Engine engine;
    CHECK_ERROR(not_found, "gone{}.ttf", load_font(engine, "font", "gone{}.ttf"));
    CHECK_ERROR(bad_file, "is a directory", load_font(engine, "font", folder / "."));
    for (const std::string& bytes :
         {std::string(), std::string("<html>Not found</html>"), read_text(REAL_FONT).substr(0, 5000)}) {
        write_text(folder / "bad.ttf", bytes);
        CHECK_ERROR(bad_file, "bad.ttf", load_font(engine, "font", folder / "bad.ttf"));
    }
    CHECK_ERROR(bad_file, "is damaged", load_font(engine, "font", folder / "bad.ttf"));
    write_text(folder / "bad.ttf", "STARTFONT 2.1");
    CHECK_ERROR(bad_file, "is a BDF bitmap font", load_font(engine, "font", folder / "bad.ttf"));
    std::filesystem::resize_file(folder / "bad.ttf", (256 << 20) + 1);
    CHECK_ERROR(limit_exceeded, "256 MiB", load_font(engine, "font", folder / "bad.ttf"));
    CHECK_ERROR(invalid_argument, "size", load_font(engine, "font", REAL_FONT, {.size = 0}));
    CHECK_ERROR(invalid_argument, "size", load_font(engine, "font", REAL_FONT, {.size = 513}));
    CHECK_ERROR(invalid_argument, "already", load_font(engine, "builtin", REAL_FONT));
    CHECK(find_font(engine, "font") == nullptr);
}

TEST_CASE("a glyph whose outline is damaged shows as a missing one") {
    std::string bytes = read_text(DISPLAY_FONT);
    const auto number_at = [&](std::size_t at) {
        std::size_t number = 0;
        for (const char byte : bytes.substr(at, 4)) number = number << 8 | static_cast<std::uint8_t>(byte);
        return number;
    };
    const std::size_t entry = bytes.find("glyf"), length = number_at(entry + 12);
    const ScratchDir folder;
    for (const char rubbish : {'\x7F', '\0'}) {  // the second leaves every glyph blank
        write_text(folder / "spoilt.ttf", bytes.replace(number_at(entry + 8), length, length, rubbish));
        Engine engine;
        const Font& font = load_font(engine, "font", folder / "spoilt.ttf");
        CHECK(!font.glyph('H'));
        CHECK(Text("H H", {.font = &font}).bounds({}).size() == Vec2{21, 10});
    }
}

TEST_CASE("fonts that no text shows are freed, and give the same glyphs when they are next asked") {
    Engine engine;
    const Layout layout = engine.add_layout({});
    const auto draw_with = [&](int nth) {
        const Font& font = load_font(engine, std::to_string(nth), REAL_FONT, {.size = 500});
        for (const char32_t letter : {U'A', U'V', U'W'}) CHECK(font.glyph(letter));
        return measure_text(engine, "AVW", {.font = &font}).size;
    };
    const Vec2 size = draw_with(0);
    const std::uint64_t one_font = layout.stats().image_bytes;
    for (int nth = 1; nth < 60; ++nth) draw_with(nth);
    CHECK(layout.stats().image_bytes < 40 * one_font);
    CHECK(measure_text(engine, "AVW", {.font = &get_font(engine, "0")}).size == size);
}

}  // namespace strata::test
