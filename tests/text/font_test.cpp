#include "text/page.hpp"

#include <set>

namespace strata::test {
namespace {

std::string drawing_of(const Glyph& glyph) {
    const glm::ivec2 size = glyph.image.size();
    std::string drawing = std::to_string(glyph.bearing.y) + std::to_string(size.x);
    for (int at = 0; at < size.x * size.y; ++at)
        drawing += glyph.image.pixel({at % size.x, at / size.x}).a > 0 ? '#' : '.';
    return drawing;
}

struct Sheet : Scene {
    Sheet() {
        std::vector<Color> pixels;
        for (const char pixel : std::string_view{"####"
                                                 ".#.."
                                                 "...."
                                                 ".##."})
            pixels.push_back(pixel == '#' ? Color{} : Color{.a = 0});
        def = {.image = engine.make_image({8, 2}, pixels), .cell_size = {4, 1}, .characters = "Mi\r\n_é"};
    }
    double width(const Font& font, std::string_view text) {
        return measure_text(engine, text, {.font = &font}).size.x;
    }

    SpriteFontDef def;
};

}  // namespace

TEST_CASE_FIXTURE(Scene, "the built-in font has a distinct glyph for ASCII and each Latin-1 letter") {
    const Font& builtin = get_font(engine, "builtin");
    CHECK(&builtin == &builtin_font(engine));
    std::set<std::string> drawings;
    for (char32_t character = '!'; character <= 0xFF; character = character == '~' ? 0xBF : character + 1) {
        CAPTURE(int(character));
        const Glyph glyph = builtin.glyph(character).value();
        CHECK(drawings.insert(drawing_of(glyph)).second);
        CHECK(builtin.ascent() + glyph.bearing.y + glyph.image.size().y <= builtin.line_height());
    }
    CHECK(measure_text(engine, "1111").size == measure_text(engine, "2048").size);
}

TEST_CASE_FIXTURE(Scene, "the built-in font has Europe's alphabets, and no two letters of one look alike") {
    using Ranges = std::initializer_list<std::pair<char32_t, char32_t>>;
    const Font& builtin = builtin_font(engine);
    // The first leaves out Latin-1's eth, which is the same as the D with a stroke.
    for (const Ranges& alphabet :
         {Ranges{{'A', 'Z'}, {'a', 'z'}, {0xAE, 0xCF}, {0xD1, 0x17F}, {0x218, 0x21B}},
          Ranges{{'0', '9'}, {0x400, 0x45F}, {0x490, 0x493}},
          Ranges{{0x1E80, 0x1E85}, {0x2018, 0x201A}, {0x201C, 0x201E}, {0x2190, 0x2195}}}) {
        std::set<std::string> drawings;
        for (const auto& [first, last] : alphabet) {
            for (char32_t character = first; character <= last; ++character) {
                CAPTURE(int(character));
                CHECK(drawings.insert(drawing_of(builtin.glyph(character).value())).second);
            }
        }
    }
}

TEST_CASE_FIXTURE(Sheet, "a sprite font's widths are the cell's, the pixels' or those given") {
    CHECK(width(add_sprite_font(engine, "fixed", def), "Mi é") == 16);
    CHECK(get_font(engine, "fixed").glyph('i')->bearing == Vec2{1, -1});
    def.proportional = true;
    def.spacing = 1;
    CHECK(width(add_sprite_font(engine, "trimmed", def), "Mi é") == 5 + 2 + 3 + 3);
    def.widths = {{"i ", 3}};
    CHECK(width(add_sprite_font(engine, "given", def), "Mi é") == 5 + 4 + 4 + 3);
    CHECK(get_font(engine, "given").glyph(0xFFFD)->image.size() == def.cell_size);
}

TEST_CASE_FIXTURE(Page,
                  "fallbacks are tried in order, with their own, and a taller one grows only its line") {
    const Font& last = add_squares(engine, "last", "abcd", 30);
    const Font& middle = add_squares(engine, "middle", "ab", 6, {&last});
    style.font = &add_squares(engine, "first", "a", 8, {&middle, &blocks});
    CHECK(std::ranges::equal(style.font->fallbacks(), std::array<const Font*, 3>{&middle, &last, &blocks}));
    CHECK(size_of("ab") == Vec2{14, 8});
    CHECK(size_of("a\nac\na") == Vec2{38, 46});
    CHECK(size_of("AV") == Vec2{17, 20});
    CHECK(size_of("山") == Vec2{8, 8});
    CHECK(label("ac", {}).bounds({}) == Rect{{0, 0}, {38, 30}});

    Engine other;
    for (const Font* const stranger : {static_cast<const Font*>(nullptr), &builtin_font(other)})
        CHECK_ERROR(invalid_argument, "fallback", add_squares(engine, "bad", "a", 8, {stranger}));
}

TEST_CASE_FIXTURE(Page, "a missing character has ink in a font with no stand-in, or with blank ones") {
    struct Bare : Font {
        explicit Bare(std::u32string_view blank) : blanks(blank) {}
        double line_height() const override { return 10; }
        double ascent() const override { return 8; }
        std::optional<Glyph> glyph(char32_t code) const override {
            return blanks.find(code) != blanks.npos ? std::optional{Glyph{.advance = 50}} : std::nullopt;
        }
        std::u32string_view blanks;
    };
    for (const std::u32string_view blanks : {U"", U"?\uFFFD"}) {
        const Bare font(blanks);
        const auto ink = [&](std::string_view text) { return Text(text, {.font = &font}).bounds({}); };
        for (const char* const missing : {"x", "\xFF", "\x01", "👩‍👩‍👧"})
            CHECK(ink(missing) == Rect{{1, 2}, {5, 8}});
        CHECK(ink(" \u00A0\u202F\u3000\u200E\u2067") == Rect{});
    }
}

TEST_CASE_FIXTURE(Sheet, "a bad font is refused, and its name stays free") {
    const auto add = [&](auto change) {
        SpriteFontDef changed = def;
        change(changed);
        add_sprite_font(engine, "font", changed);
    };
    CHECK_ERROR(invalid_argument, "byte 1", add([](auto& it) { it.characters = "a\xE9"; }));
    CHECK_ERROR(invalid_argument, "2x2 cells", add([](auto& it) { it.characters = "abcde"; }));
    CHECK_ERROR(invalid_argument, "cell", add([](auto& it) { it.cell_size = {}; }));
    CHECK_ERROR(invalid_argument, "U+0078", add([](auto& it) { it.widths = {{"x", 1}}; }));
    CHECK_ERROR(not_found, "\"font\"", get_font(engine, "font"));
    CHECK(add_sprite_font(engine, "font", def).name() == "font");
    for (const char* taken : {"font", "builtin"})
        CHECK_ERROR(invalid_argument, "already", add_sprite_font(engine, taken, def));
}

}  // namespace strata::test
