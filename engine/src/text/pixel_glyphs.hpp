// The drawings of the built-in font, in which '#' is ink.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace strata::detail {

// Characters side by side, with blanks between them. Seven rows stand on the baseline; two may hang below.
struct GlyphStrip {
    std::u32string_view characters;
    std::array<std::string_view, 9> rows;
};

// A mark that turns each of `bases` into the letter at the same place in `letters`.
struct Accent {
    std::u32string_view letters;
    std::u32string_view bases;
    std::array<std::string_view, 3> rows;
    bool below = false;
};

std::span<const GlyphStrip> pixel_glyph_strips();
std::span<const Accent> pixel_glyph_accents();

}  // namespace strata::detail
