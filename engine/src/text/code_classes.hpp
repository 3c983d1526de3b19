// The properties of code points that text needs without any library.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

namespace strata::detail {

inline constexpr char32_t replacement_code = 0xFFFD;

struct CodeRange {
    char32_t first, last;
};

// The ranges are in order.
inline bool in_ranges(std::span<const CodeRange> ranges, char32_t code) {
    const auto found = std::ranges::lower_bound(ranges, code, {}, &CodeRange::last);
    return found != ranges.end() && found->first <= code;
}

// The part that a code point plays in a character.
enum class GraphemeClass : std::uint8_t {
    other,
    control,
    carriage_return,
    line_feed,
    prefix,
    mark,
    nukta,
    virama,
    joiner,
    consonant,
    pictograph,
    flag_letter,
    hangul_l,
    hangul_v,
    hangul_t,
    hangul_lv,
    hangul_lvt,
};

GraphemeClass grapheme_class(char32_t code);

// Such as a byte order mark, a soft hyphen, joiners, direction marks and variation selectors.
bool is_unseen(char32_t code);

// Whether UTF-8 has a character from the blocks of Hebrew, Arabic and the other scripts that run that way.
bool has_right_to_left(std::string_view text);

}  // namespace strata::detail
