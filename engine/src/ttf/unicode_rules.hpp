#pragma once

#include "text/shaper.hpp"

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>

namespace strata::detail {

// What Unicode says of a paragraph, whatever its fonts: its scripts, its directions and where it may wrap.
class UnicodeRules {
public:
    // Throws `platform` if ICU lacks its data.
    UnicodeRules();

    // As Shaper::analyze.
    std::uint8_t analyze(std::u32string_view paragraph, std::span<CodeTraits> traits);

private:
    std::unique_ptr<UBiDi, decltype(&ubidi_close)> directions_{ubidi_open(), ubidi_close};
    std::unique_ptr<UBreakIterator, decltype(&ubrk_close)> breaks_{nullptr, ubrk_close};
    std::vector<UChar> units_;  // the paragraph in UTF-16, which those two point into
};

}  // namespace strata::detail
