// The drawings of the built-in font, in which '#' is ink.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace strata::detail {

// Characters side by side, with blanks between them. Seven rows stand on the baseline; two may hang below.
struct GlyphStrip {
    std::u32string_view characters;
    std::array<std::string_view, 9> rows;
};

// The first two are in the middle of the letter, and the hooks join its right end.
enum class AccentPlace : std::uint8_t { above, below, hook_above, hook_below };

// A mark that turns each of `bases` into the letter at the same place in `letters`.
struct Accent {
    std::u32string_view letters;
    std::u32string_view bases;
    std::array<std::string_view, 3> rows;
    AccentPlace place = AccentPlace::above;
};

// Characters that are drawn just as those at the same places in `originals` are.
struct Lookalikes {
    std::u32string_view characters;
    std::u32string_view originals;
};

std::span<const GlyphStrip> pixel_glyph_strips();
std::span<const GlyphStrip> more_pixel_glyph_strips();
std::span<const Accent> pixel_glyph_accents();
std::span<const Lookalikes> pixel_glyph_lookalikes();

}  // namespace strata::detail
