// Where lines may break when no font brings Unicode's full rules.
#pragma once

#include "text/shaper.hpp"

namespace strata::detail {

// A line that ends at one does not count its width.
bool is_blank(char32_t code);
// Closing punctuation, and the small kana and their like.
bool must_not_start_line(char32_t code);

// Sets `may_break` after blanks and hyphens, and between the characters of Chinese and Japanese.
void find_simple_breaks(std::u32string_view paragraph, std::span<CodeTraits> traits);

}  // namespace strata::detail
