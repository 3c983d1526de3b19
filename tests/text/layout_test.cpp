// Breaking, measuring and bounding text, in a font whose figures are easy to add up.
#include "text/page.hpp"
#include "text/wrapping.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Page, "a line adds up advances, kerning and spacing") {
    CHECK(size_of("") == Vec2{0, 20});
    CHECK(size_of("AVA ") == Vec2{37, 20});
    style = {.font = &blocks, .scale = 2, .line_spacing = 5, .letter_spacing = 1};
    CHECK(size_of("abc\nd") == Vec2{64, 90});
}

TEST_CASE_FIXTURE(Page, "line breaks of every kind, tabs and a byte order mark") {
    for (const char* text : {"ab\nc", "ab\r\nc", "ab\rc", "\uFEFFab\r\nc"})
        CHECK(size_of(text) == Vec2{20, 40});
    CHECK(size_of("a\n\n") == Vec2{10, 60});
    CHECK(size_of("a\tb").x == 50);
    CHECK(size_of("abcd\tb").x == 90);
}

TEST_CASE_FIXTURE(Page, "lines wrap at blanks and hyphens, and inside a word that is too long") {
    CHECK(size_of("aa bb cc", 50) == Vec2{50, 40});
    CHECK(size_of("aa    bb", 49) == Vec2{20, 40});
    CHECK(size_of("aa-bbb", 50) == Vec2{30, 40});
    CHECK(size_of("a b\u00A0cc", 40) == Vec2{40, 40});
    CHECK(size_of("a bbbbbbb", 30) == Vec2{30, 80});
    CHECK(size_of("abc", 1) == Vec2{10, 60});
    CHECK(size_of("abc  \nd", 30) == Vec2{30, 40});
    style.wrap = false;
    CHECK(size_of("aa bb cc", 50) == Vec2{80, 20});
}

TEST_CASE_FIXTURE(Page, "Chinese and Japanese wrap between characters, and no line starts with a stop") {
    const Font& font = add_squares(engine, "squares", "A !", 8);
    check_east_asian_wrapping(font, 40);
    CHECK(wrapped(font, "한국어 한국", 40) == "한국어 |한국");
    CHECK(wrapped(font, "AAA .5", 40) == "AAA |.5");
    CHECK(wrapped(font, "山山山山山\u3000山", 40) == "山山山山山\u3000|山");
    CHECK(wrapped(font, "山山山山山\u2060山", 40) == "山山山山|山\u2060山");
}

TEST_CASE_FIXTURE(Page, "any text keeps its letters, fits its box, and fits the width that it measures") {
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        for (int left = random.integer(1, 40); left > 0; --left) text += "aaaaaAV-  \t\n"[random.index(12)];
        const double width = random.integer(10, 120);
        CAPTURE(text);
        CAPTURE(width);
        const Vec2 size = size_of(text, width);
        CHECK(size.x <= width);
        CHECK(size_of(text, size.x).y == size.y);

        detail::TextLayout set;
        set.set(text, {.font = &blocks, .width = width});
        std::ptrdiff_t marks = 0;
        for (const auto& line : set.lines()) marks += std::ssize(set.marks(line));
        CHECK(marks == std::ranges::count_if(text, [](char letter) { return letter > ' '; }));
    }
}

TEST_CASE_FIXTURE(Page, "malformed and missing characters are replaced, and the bytes are kept") {
    const std::string bytes = "a\xFF{}\xE2\x82";
    CHECK(label(bytes, {}).text() == bytes);
    CHECK(size_of(bytes).x == 44);
    CHECK(size_of("\u4E2D").x == 7);
}

TEST_CASE_FIXTURE(Page, "bounds hold the ink, past the box and around a point") {
    CHECK(label("ab ab", {20, 5}).bounds({20, 5}) == Rect{{1, 5}, {19, 35}});
    style = {.font = &blocks, .align = Align::center, .vertical_align = VerticalAlign::center};
    CHECK(label("abcd", {}).bounds({}) == Rect{{-19, -5}, {19, 5}});
    style = {.font = &blocks,
             .align = Align::right,
             .outline = Color{},
             .shadow = Color{},
             .shadow_offset = {-2, 3}};
    CHECK(label("a", {100, 50}).bounds({100, 50}) == Rect{{88, 4}, {100, 19}});
}

TEST_CASE_FIXTURE(Page, "text that grows into the view is found there") {
    Text& text = label("a", {});
    instance.set_position({-100, 0});
    CHECK(layer.draw_order().empty());
    text.set_text("abcdefghijkl");
    CHECK(layer.draw_order().size() == 1);
}

TEST_CASE_FIXTURE(Page, "text is laid out again only when its lines can change") {
    Text& text = label("aa bb", {100, 0});
    CHECK(text.measure().line_count == 1);
    blocks.asked = 0;
    text.set_text("aa bb");
    text.set_style({.font = &blocks, .color = {255, 0, 0}, .align = Align::right});
    instance.set_size({60, 0});
    CHECK(text.measure().line_count == 1);
    CHECK(blocks.asked == 0);
    instance.set_size({40, 0});
    CHECK(text.measure().line_count == 2);
    instance.set_size({60, 0});
    CHECK(text.measure().line_count == 1);
}

TEST_CASE_FIXTURE(Page, "a bad style is refused and changes nothing") {
    Text& text = label("a", {});
    CHECK_ERROR(invalid_argument, "scale must be positive", text.set_style({.scale = 0}));
    CHECK_ERROR(invalid_argument, "line spacing", text.set_style({.line_spacing = not_a_number}));
    CHECK(text.style() == style);
    CHECK_ERROR(invalid_argument, "measure_text", Text{"a"}.measure());
    CHECK_ERROR(invalid_argument, "width", size_of("a", -1));
}

}  // namespace strata::test
