/// @file
/// TrueType, OpenType and BMFont files. This is the add-on `strata::ttf`.
#pragma once

#include <strata/font.hpp>
#include <strata/image_def.hpp>

#include <filesystem>

namespace strata {

/// How far outlines are bent to meet the pixel grid.
enum class Hinting : std::uint8_t {
    none,    ///< True to the design, and blurred when small.
    light,   ///< Vertically alone.
    normal,  ///< As the font asks.
};

/// Options for `load_font`.
struct TtfFontDef {
    int size = 16;  ///< The em, in pixels, from 1 to 512.
    /// Whether edges are anti-aliased. Without that, it is drawn at its own size and enlarged as pixel art
    /// is.
    bool smooth = true;
    Hinting hinting = Hinting::normal;         ///< How outlines meet the pixel grid.
    bool kerning = true;                       ///< Whether the font's spacing for pairs is used.
    Filtering filtering = Filtering::nearest;  ///< How a font that is not smooth is enlarged or turned.
    std::vector<const Font*> fallbacks{};      ///< Tried in order for a character that the font lacks.
};

/// Reads a font file and adds it at one size. Text in it is shaped, and drawn at the output's resolution.
/// Throws `not_found`, `bad_file`, `limit_exceeded` for a file of over 256 MiB, and as `add_font` does.
///
/// A BMFont file is not shaped, and has its own size, so `size`, `smooth` and `hinting` play no part.
STRATA_NO_DANGLING const Font& load_font(Engine& engine, std::string_view name,
                                         const std::filesystem::path& path, const TtfFontDef& def = {});

}  // namespace strata
