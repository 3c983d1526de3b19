#pragma once

#include <optional>

namespace strata::detail {

// The one code point that stands for a letter and a combining mark, in Latin, Greek, Cyrillic and kana. Text
// that comes from macOS often has the two apart, and a bitmap font has only the one.
std::optional<char32_t> composed_letter(char32_t base, char32_t mark);

}  // namespace strata::detail
