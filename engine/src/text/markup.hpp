// Reads UTF-8, with or without tags, into characters.
#pragma once

#include <strata/detail/text_layout.hpp>
#include <strata/function_ref.hpp>

namespace strata::detail {

// One code point of a text. An icon is U+FFFC.
struct SourceCode {
    char32_t code = 0;
    std::size_t first_byte = 0, end_byte = 0;
    bool starts_character = false;
    std::uint32_t look = 0;
};

// Appends to `looks`, whose one entry is the look of text outside any tag. Names of fonts and icons are those
// of `engine`. With none, any name will do: a font then changes nothing, and an icon is a missing character.
void read_text(std::string_view text, bool markup, Engine* engine, std::vector<TextLook>& looks,
               FunctionRef<void(const SourceCode&)> take);

}  // namespace strata::detail
