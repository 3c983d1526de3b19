// TrueType fonts: the sandbox's own, and DejaVu Sans.
#include "sdl/studio.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/ttf.hpp>

#include <SDL_ttf.h>

namespace strata::test {
namespace {

// A line as SDL_ttf sets it by itself.
class PeerLine {
public:
    PeerLine(const char* path, const TtfFontDef& def, const char* text) : smooth_(def.smooth) {
        TTF_Init();
        TTF_Font* const font = TTF_OpenFont(path, def.size);
        if (!def.smooth) TTF_SetFontHinting(font, TTF_HINTING_MONO);
        TTF_SetFontScriptName(font, "Latn");
        line_.reset(def.smooth ? TTF_RenderUTF8_Shaded(font, text, {255, 255, 255, 255}, {0, 0, 0, 255})
                               : TTF_RenderUTF8_Solid(font, text, {255, 255, 255, 255}));
        TTF_CloseFont(font);
        TTF_Quit();
    }

    int width() const { return line_->w; }
    Color at(int x, int y) const {
        if (x >= line_->w || y >= line_->h) return black;
        const int ink = static_cast<const Uint8*>(line_->pixels)[y * line_->pitch + x];
        const auto level = static_cast<std::uint8_t>(smooth_ ? ink : ink * 255);
        return {level, level, level};
    }

private:
    bool smooth_;
    std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> line_{nullptr, SDL_FreeSurface};
};

void check_against_peer(const char* path, const TtfFontDef& def, const char* text) {
    CAPTURE(std::string(text));
    CAPTURE(def.size);
    const PeerLine peer(path, def, text);
    const auto test = [&](Studio& studio) {
        const Font& font = load_font(studio.engine, "font", path, def);
        studio.shoot();  // so that the glyphs come to an atlas that has been drawn from
        const Instance label = studio.layer.spawn(studio.engine.define({.name = "label"}), {0, 0});
        label.add(Text{text, {.font = &font}});
        const Picture picture = studio.shoot();
        CHECK(picture.mismatch([&](int x, int y) { return peer.at(x, y); }) == "");
        CHECK(picture.mismatch([](int, int) { return black; }) != "");
    };
    REQUIRE(peer.width() <= 640);
    on_each_driver(test, {640, 64});
}

}  // namespace

TEST_CASE("a line is drawn pixel for pixel as SDL_ttf draws it") {
    check_against_peer(DISPLAY_FONT, {}, "HALT! To Yes, major {quiz} 7. ←♥👑");
    check_against_peer(DISPLAY_FONT, {.size = 32, .smooth = false}, "Try “Tactics”…");
    // SDL_ttf kerns in fractions of a pixel, so these have no pairs.
    check_against_peer(REAL_FONT, {.size = 16}, "Hélium, 10 µg: Ω 😀 шип");
    check_against_peer(REAL_FONT, {.size = 40}, "Hélium 😀 g");
    check_against_peer(REAL_FONT, {.size = 13, .smooth = false}, "Hélium, 10 µg: Ω");
}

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
    CHECK(near(width, PeerLine(REAL_FONT, {.size = 48}, line).width(), 3));
    CHECK(width < measure_text(engine, line, {.font = &plain}).size.x - 30);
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
    write_text(folder / "bad.ttf", "info face=\"Pixel\" size=8");
    CHECK_ERROR(bad_file, "is a BMFont bitmap font", load_font(engine, "font", folder / "bad.ttf"));
    std::filesystem::resize_file(folder / "bad.ttf", (256 << 20) + 1);
    CHECK_ERROR(limit_exceeded, "256 MiB", load_font(engine, "font", folder / "bad.ttf"));
    CHECK_ERROR(invalid_argument, "size", load_font(engine, "font", REAL_FONT, {.size = 0}));
    CHECK_ERROR(invalid_argument, "size", load_font(engine, "font", REAL_FONT, {.size = 513}));
    CHECK_ERROR(invalid_argument, "already", load_font(engine, "builtin", REAL_FONT));
    CHECK(find_font(engine, "font") == nullptr);
    CHECK(TTF_WasInit() == 0);
}

TEST_CASE("fonts that no text shows are freed, and give the same glyphs when they are next asked") {
    Engine engine;
    const Layout layout = engine.add_layout({});
    const auto draw_with = [&](int nth) {
        const Font& font = load_font(engine, std::to_string(nth), REAL_FONT, {.size = 500});
        return measure_text(engine, "AVW", {.font = &font}).size;
    };
    const Vec2 size = draw_with(0);
    const std::uint64_t one_font = layout.stats().image_bytes;
    for (int nth = 1; nth < 60; ++nth) draw_with(nth);
    CHECK(layout.stats().image_bytes < 40 * one_font);
    CHECK(measure_text(engine, "AVW", {.font = &get_font(engine, "0")}).size == size);
}

}  // namespace strata::test
