#include "text/line_breaks.hpp"

#include "text/code_classes.hpp"

#include <array>
#include <utility>

namespace strata::detail {
namespace {

constexpr char32_t zero_width_space = 0x200B, ideographic_space = 0x3000, word_joiner = 0x2060;

// Ideographs, kana, bopomofo, their punctuation and the full-width forms. Korean has spaces to break at.
constexpr std::array<CodeRange, 8> ideographic_codes{{{0x2E80, 0x312F},
                                                      {0x3190, 0x9FFF},
                                                      {0xF900, 0xFAFF},
                                                      {0xFE30, 0xFE6F},
                                                      {0xFF01, 0xFF9F},
                                                      {0xFFE0, 0xFFE6},
                                                      {0x1AFF0, 0x1B2FF},
                                                      {0x20000, 0x3FFFF}}};
constexpr std::u32string_view ascii_closing_codes = U"!%),.:;?]}";
constexpr std::u32string_view closing_codes =
    U"°»’”‥…‰′″›‼⁇⁈⁉℃、。々〉》」』】〕〗〙〛〜〞〟〻・ー゠゛゜ゝゞヽヾ"
    U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰㇱㇲㇳㇴㇵㇶㇷㇸㇹㇺㇻㇼㇽㇾㇿ"
    U"︶︸︺︼︾﹀﹂﹄﹐﹑﹒﹔﹕﹖﹗﹚﹜﹞！％），．：；？］｝～｠｡｣､･ｧｨｩｪｫｬｭｮｯｰ￠";
constexpr std::u32string_view opening_codes =
    U"$([{£¥«‘“‹〈《「『【〔〖〘〚〝︵︷︹︻︽︿﹁﹃﹙﹛﹝＄（［｛｟｢￡￥";

bool is_ideographic(char32_t code) {
    return code >= ideographic_codes.front().first && in_ranges(ideographic_codes, code);
}

bool is_glue(char32_t code) {
    return code == 0xA0 || code == 0x202F || code == word_joiner;
}

// After a blank, a Western sign may also begin a word, as in ".5" and a German quotation.
bool closes_after_blank(std::u32string_view text) {
    if (!must_not_start_line(text.front())) return false;
    if (is_ideographic(text.front())) return true;
    return text.size() == 1 || is_blank(text[1]) || must_not_start_line(text[1]);
}

bool may_break_between(char32_t earlier, char32_t last, std::u32string_view rest) {
    const char32_t next = rest.front();
    if (is_blank(last)) return !closes_after_blank(rest);
    if (last == '-') return earlier != 0 && !is_blank(earlier) && !closes_after_blank(rest);
    return (is_ideographic(last) || is_ideographic(next)) && !must_not_start_line(next) &&
           opening_codes.find(last) == std::u32string_view::npos && !is_glue(last) && !is_glue(next);
}

}  // namespace

bool is_blank(char32_t code) {
    return code == ' ' || code == '\t' || code == zero_width_space || code == ideographic_space;
}

bool must_not_start_line(char32_t code) {
    return (code <= '~' ? ascii_closing_codes : closing_codes).find(code) != std::u32string_view::npos;
}

void find_simple_breaks(std::u32string_view paragraph, std::span<CodeTraits> traits) {
    char32_t earlier = 0, last = 0;
    for (std::size_t at = 0; at < paragraph.size(); ++at) {
        const char32_t code = paragraph[at];
        if (is_unseen(code) && !is_blank(code) && !is_glue(code)) continue;
        traits[at].may_break = last != 0 && may_break_between(earlier, last, paragraph.substr(at));
        earlier = std::exchange(last, code);
    }
}

}  // namespace strata::detail
