// Shaping, direction and line breaks, in Debian 12's Noto fonts.
#include "text/page.hpp"
#include "text/wrapping.hpp"

#include <strata/ttf.hpp>

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include <numeric>
#include <set>
#include <sstream>

namespace strata::test {
namespace {

struct Scripts : Scene {
    // Each has 1,000 units to its em, so a unit is half a pixel.
    const Font& noto(const std::string& script, const std::vector<const Font*>& fallbacks = {}) {
        return load_font(engine, "Noto" + script, NOTO_FONTS "/NotoSans" + script + "-Regular.ttf",
                         {.size = 500, .fallbacks = fallbacks});
    }

    // `printed` is from `hb-shape --no-glyph-names --no-clusters --direction=D FONT RUN`, for each run from
    // left to right. The `blanks` among its glyphs have no ink.
    static void check_shape(const Font& font, std::string_view text, std::string printed,
                            const std::set<std::uint32_t>& blanks = {3}) {
        CAPTURE(text);
        detail::TextLayout set;
        set.set(text, {.font = &font, .width = infinity});
        const std::span<const detail::TextLayout::Mark> marks = set.marks(set.lines().front());
        double baseline = font.ascent();
        for (const Font* fallback : font.fallbacks()) baseline = std::max(baseline, fallback->ascent());
        std::ranges::replace_if(
            printed, [](char sign) { return sign == '[' || sign == ']' || sign == '|'; }, ' ');
        std::istringstream glyphs(printed);
        std::size_t at = 0;
        double pen = 0;
        for (std::uint32_t glyph = 0; glyphs >> glyph;) {
            Vec2 offset{};
            double advance = 0;
            char sign = 0;
            if (glyphs.peek() == '@') glyphs >> sign >> offset.x >> sign >> offset.y;
            glyphs >> sign >> advance;
            if (!blanks.contains(glyph)) {
                REQUIRE(at < marks.size());
                CHECK(marks[at].glyph == glyph);
                CHECK(near(marks[at++].pen, {(pen + offset.x) / 2, baseline - offset.y / 2}, 1e-9));
            }
            pen += advance;
        }
        CHECK(at == marks.size());
        CHECK(near(set.size().x, pen / 2, 1e-9));
    }

    // The indices of a text's characters, from left to right and line by line.
    static std::vector<std::size_t> seen_order(const Text& text, double width = 0) {
        std::vector<std::size_t> order(text.character_count());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::size_t index) {
            const Vec2 middle = text.character_rect(index, {{0, 0}, {width, 0}}).center();
            return std::pair{middle.y, middle.x};
        });
        return order;
    }

    const Font& latin = noto("");
    const Font& arabic = noto("Arabic", {&latin});
    const Font& hebrew = noto("Hebrew", {&latin});
};

}  // namespace

TEST_CASE_FIXTURE(Scripts, "glyphs and their positions are those of hb-shape") {
    const std::string greeting = "[704+582|3+260|770+562|667+260|47+291|12+521|667+260|47+291|102+269|3+260|"
                                 "47+291|299@-7,-174+0|104+343|"
                                 "291@4,-106+0|417+549|1217@35,-107+0|979+396|291@142,-100+0|771+525]";
    check_shape(arabic, "مَرْحَبًا بالعالم لا", greeting);
    check_shape(arabic, "عام ٢٠٢٥",
                "[1381+437|1643+295|1381+427|350+532]"
                "[3+260|769+484|47+291|10+503]");
    check_shape(hebrew, "שָׁלוֹם 125 עולם",
                "[23+684|55+522|124+301|10+593|106+270]"
                "[20+572|21+572|24+572]"
                "[106+270|23+684|46@82,0+0|124@-10,0+291|55+522|79@227,0+0|100@539,0+0|96+730]",
                {106});
    check_shape(
        noto("Devanagari"), "क्षत्रिय किताब र्कि हिन्दी",
        "[179+712|607+259|269+552|51+580|3+260|607+259|25+762|40+570|66+259|48+571|3+260|631+259|25+762|"
        "652+0|3+260|607+259|61+531|202+309|42+520|653+259]",
        {3, 652});
    check_shape(
        latin, "Cafe\u0301 x\u0323\u0302 q\u0307\u0323 office AV",
        "[38+632|68+561|73+344|171+564|3+260|91+529|3026@34,0+0|2997@-268,0+0|3+260|84+615|3026@169,-240+0|"
        "2993@-307,0+0|3+260|82+605|1969+946|70+480|72+564|3+260|36+599|57+600]");
}

TEST_CASE_FIXTURE(Scripts, "colour and spacing break no join, and spacing undoes a ligature") {
    const double joined = measure_text(engine, "بالعالم", {.font = &arabic}).size.x;
    CHECK(measure_text(engine, "بال[color=red]ع[/color]الم",
                       {.font = &arabic, .letter_spacing = 9, .markup = true})
              .size.x == joined);
    const auto width_of_f = [&](double spacing) {
        return Text("ffi", {.font = &latin, .letter_spacing = spacing}).character_rect(1, {}).size().x;
    };
    CHECK(near(width_of_f(0), 946.0 / 6, 1e-9));
    CHECK(width_of_f(1) == 344.0 / 2);
}

TEST_CASE_FIXTURE(Scripts, "each line is ordered by itself, in its paragraph's direction") {
    using Order = std::vector<std::size_t>;
    const TextStyle style{.font = &hebrew, .align = Align::start};
    CHECK(seen_order(Text("a אב 12 b", style)) == Order{0, 1, 5, 6, 4, 3, 2, 7, 8});
    CHECK(seen_order(Text("אב ab!", style)) == Order{5, 3, 4, 2, 1, 0});
    CHECK(seen_order(Text("אב ab cd גד", style), 1400) == Order{5, 3, 4, 2, 1, 0, 10, 9, 8, 6, 7});
    const Text both("אב \nab", style);
    CHECK(both.caret_at(0, {{0, 0}, {3000, 0}}).min.x == 3000);
    CHECK(both.caret_at(6, {{0, 0}, {3000, 0}}).min.x == 0);

    // A sprite font's brackets turn round too.
    const Font& squares = add_squares(engine, "squares", "()", 8, {&hebrew});
    detail::TextLayout set;
    set.set("א(", {.font = &squares, .width = infinity});
    CHECK(set.marks(set.lines().front()).front().image == squares.glyph(')').value_or(Glyph{}).image);
}

TEST_CASE_FIXTURE(Scripts, "every caret has a place of its own, and a click there finds it") {
    const Font& font = load_font(engine, "all", REAL_FONT, {.fallbacks = {&noto("Devanagari")}});
    const std::array pieces{"a", "ffi", " ", "אב", "12", "لا", "بَ", "(", "कि", "\n", "\t", "\xFF", "e\u0301"};
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        std::string words;
        for (int left = random.integer(0, 10); left > 0; --left) words += random.pick(pieces);
        CAPTURE(words);
        const Text text(words, {.font = &font, .align = Align::start});
        const Rect box{{5, 5}, {random.integer(5, 400), 5}};
        for (std::size_t byte = 0;; byte = next_character(words, byte)) {
            CHECK(text.byte_at(text.caret_at(byte, box).center(), box) == byte);
            if (byte == words.size()) break;
        }
    }
    const Text word("אבג", {.font = &font});
    CHECK(word.caret_at(0, {}).min.x > word.caret_at(2, {}).min.x);
    CHECK(word.caret_at(6, {}).min.x == 0);
}

TEST_CASE_FIXTURE(Scripts, "an outline font among the fallbacks brings Unicode's line breaks") {
    const Font& squares = add_squares(engine, "squares", "A !,/", 8, {&latin});
    check_east_asian_wrapping(squares, 40);
    CHECK(wrapped(squares, "AAA/AAA", 40) == "AAA/|AAA");
    CHECK(wrapped(squares, "A A\u00A0AA", 40) == "A |A\u00A0AA");
    CHECK(wrapped(squares, "A AA\u00ADAA", 40) == "A |AA\u00ADAA");
    CHECK(wrapped(squares, "🇫🇷🇯🇵🇫🇷", 16) == "🇫🇷🇯🇵|🇫🇷");
    CHECK(wrapped(squares, "ภาษาไทย", 40) == "ภาษา|ไทย");
    CHECK(wrapped(latin, "ffiffi", 10) == "ffi|ffi");
}

TEST_CASE_FIXTURE(Scripts, "a letter and its accents come from one font") {
    const Font& squares = add_squares(engine, "squares", "e", 8, {&latin});
    CHECK(measure_text(engine, "ee\u0301", {.font = &squares}).size.x == 8 + 564.0 / 2);
}

TEST_CASE("characters end where ICU ends them") {
    // Code points of the first two planes, each after one of some kind.
    const std::array kinds{u"a",      u"\u0301", u"\u0915\u094D", u"\u1100",
                           u"\u1161", u"\u11A8", u"👩\u200D",     u"🇫"};
    std::u16string units;
    Random random(1);
    for (char32_t code = 0; code < 0x20000; code += code >= 0x3400 && code < 0x1F000 ? 11 : 1) {
        if (code >= 0xD800 && code < 0xF900) continue;
        units += random.pick(kinds);
        if (code > 0xFFFF) units += static_cast<char16_t>(U16_LEAD(code));
        units += static_cast<char16_t>(code > 0xFFFF ? U16_TRAIL(code) : code);
        // Which accents a conjunct may have within it differs from one version of Unicode to the next.
        if (u_getCombiningClass(UChar32(code)) != 0) units += u'a';
    }
    std::string text(units.size() * 3, '\0');
    UErrorCode error = U_ZERO_ERROR;
    std::int32_t length = 0;
    u_strToUTF8(text.data(), std::int32_t(text.size()), &length, units.data(), std::int32_t(units.size()),
                &error);
    text.resize(std::size_t(length));
    const std::unique_ptr<UText, decltype(&utext_close)> source(
        utext_openUTF8(nullptr, text.data(), length, &error), utext_close);
    const std::unique_ptr<UBreakIterator, decltype(&ubrk_close)> breaks(
        ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &error), ubrk_close);
    ubrk_setUText(breaks.get(), source.get(), &error);
    REQUIRE(U_SUCCESS(error));
    std::size_t byte = 0;
    while (byte < text.size() && next_character(text, byte) == std::size_t(ubrk_next(breaks.get())))
        byte = std::size_t(ubrk_current(breaks.get()));
    CHECK(text.substr(byte, 16) == "");
}

}  // namespace strata::test
