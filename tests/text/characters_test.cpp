// What counts as a character, and where each is.
#include "text/page.hpp"

namespace strata::test {

TEST_CASE("a step goes over what a reader takes for one character, from any of its bytes") {
    const std::vector<std::string> characters{"a",
                                              "e\u0323\u0302",
                                              "\r\n",
                                              "\n",
                                              "🇫🇷",
                                              "🇯🇵",
                                              "🇩",
                                              "👩🏽‍👩‍👧",
                                              "क्षि",
                                              "ज\u093C्य",
                                              "क्\u200C",
                                              "ष",
                                              "\u1112\u1161\u11AB",
                                              "한",
                                              "\xE2\x82",
                                              "\xFF",
                                              "\x80",
                                              "\x80",
                                              "山"};
    std::string text;
    for (const std::string& character : characters) text += character;
    std::size_t start = 0;
    for (const std::string& character : characters) {
        CAPTURE(start);
        for (std::size_t byte = start; byte < start + character.size(); ++byte) {
            CHECK(next_character(text, byte) == start + character.size());
            CHECK(previous_character(text, byte + 1) == start);
        }
        start += character.size();
    }
    CHECK(Text(text).character_count() == characters.size());
    CHECK(previous_character(text, 0) == 0);
    CHECK(previous_character(text, SIZE_MAX) == text.size() - 3);
    CHECK(next_character(text, SIZE_MAX) == text.size());
    CHECK(next_character({}, 0) + previous_character({}, 1) == 0);
}

TEST_CASE_FIXTURE(Page, "carets follow kerning, wrapping, alignment and scale") {
    style.scale = 2;
    style.align = Align::right;
    const Text& text = label("AVé bb\n", {80, 200});
    const auto caret = [](double x, double line) { return Rect{{x, line * 40}, {x, line * 40 + 40}}; };
    CHECK(text.caret_at(0) == caret(26, 0));
    CHECK(text.caret_at(1) == caret(40, 0));
    CHECK(text.caret_at(3) == caret(60, 0));  // inside the é
    CHECK(text.caret_at(5) == caret(40, 1));
    CHECK(text.caret_at(7) == caret(80, 1));
    CHECK(text.caret_at(99) == caret(80, 2));
    CHECK(text.character_rect(2) == Rect{{60, 0}, {80, 40}});
    CHECK(text.character_rect(99) == text.caret_at(8));
    for (const std::size_t byte : {0, 1, 2, 4, 5, 6, 7, 8})
        CHECK(text.byte_at(text.caret_at(byte).center()) == byte);
    CHECK(text.byte_at({-1e300, -1e300}) == 0);
    CHECK(text.byte_at({1e300, 50}) == 7);
    CHECK(text.byte_at({49, 50}) == 5);
    CHECK(text.byte_at({51, 50}) == 6);
    CHECK(text.byte_at({0, 1e300}) == 8);
    CHECK_ERROR(invalid_argument, "point", text.byte_at({not_a_number, 0}));
}

TEST_CASE_FIXTURE(Page, "a text with no instance has carets in the box that it is given") {
    const Rect box{{100, 50}, {300, 90}};
    CHECK(Text("", style).caret_at(0, box) == Rect{{100, 50}, {100, 70}});
    CHECK(Text("", style).byte_at({}, box) == 0);
    CHECK(Text("a\tb", style).caret_at(2, box).min.x == 140);
    CHECK(Text("abc", style).byte_at({118, 0}, box) == 2);
    CHECK_ERROR(invalid_argument, "no box", Text("a", style).caret_at(0));
    CHECK_ERROR(invalid_argument, "needs a font", Text("a").caret_at(0, box));
}

TEST_CASE_FIXTURE(Page, "revealing lays nothing out again") {
    Text& text = label("aa bbb", {50, 0});
    const Rect last = text.character_rect(5);
    blocks.asked = 0;
    text.set_visible_characters(4);
    CHECK(text.character_count() == 6);
    CHECK(text.character_rect(5) == last);
    CHECK(text.measure().line_count == 2);
    CHECK(blocks.asked == 0);
}

TEST_CASE_FIXTURE(Page, "a letter and its accent that come apart, as from macOS, show as the one glyph") {
    style.font = &builtin_font(engine);
    CHECK(size_of("Cafe\u0301 S\u030Ca\u0308 и\u0306") == size_of("Café Šä й"));
    style.font = &add_squares(engine, "squares", "eệが?", 8, {&blocks});
    CHECK(size_of("e\u0323\u0302か\u3099") == Vec2{16, 8});
    CHECK(size_of("e\u0301").x == 10);  // from the fallback
    CHECK(label("e\u0301x", {}).caret_at(3).min.x == 10);
}

}  // namespace strata::test
