// What an outline font does for text. strata::ttf implements it, since it takes libraries that the engine
// lacks.
#pragma once

#include <strata/font.hpp>

#include <cstdint>

namespace strata::detail {

// Of a code point, in its paragraph.
struct CodeTraits {
    std::uint32_t script = 0;
    std::uint8_t level = 0;  // of the bidirectional algorithm: an odd one runs from right to left
    bool may_break = false;  // before it
    bool is_cursive = false;

    bool right_to_left() const { return level % 2 == 1; }
};

// Code points of one script and one direction.
struct ShapingRun {
    std::u32string_view text;  // with what lies round them, which letters may join
    std::size_t first = 0, end = 0;
    CodeTraits traits{};
    bool ligatures = true;
};

// In the font's pixels, with y down.
struct ShapedGlyph {
    std::uint32_t glyph = 0;
    std::size_t cluster = 0;  // the first of the code points that it stands for
    Vec2 offset{};
    double advance = 0;
    std::optional<Rect> ink{};  // from the offset
    bool is_missing = false;    // or damaged
};

// One picture of a glyph.
struct GlyphRequest {
    static constexpr int phases = 4;

    std::uint32_t glyph = 0;
    int em = 0;              // in the picture's pixels, as are the next two
    int phase = 0;           // how far it is moved to the right, in parts of a pixel
    int spread = 0;          // how far its ink is grown on every side
    bool stretched = false;  // its pixels will not be those of the output
};

class Shaper {
public:
    // Fills in a trait for each code point, and returns the paragraph's own level.
    virtual std::uint8_t analyze(std::u32string_view paragraph, std::span<CodeTraits> traits) const = 0;
    // What a code point shows as from right to left, such as ')' for '('.
    virtual char32_t mirrored(char32_t code) const = 0;

    // Whether it has glyphs for all of a character.
    virtual bool covers(std::u32string_view character) const = 0;
    // Appends glyphs from left to right. The caller holds the font.
    virtual void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const = 0;

    // In the font's pixels.
    virtual int em() const = 0;
    // False if it is drawn at that size alone, as a sprite font is.
    virtual bool is_scalable() const = 0;
    // Nothing if it cannot be drawn. It has no advance, and lasts until assets are next freed. The caller
    // holds the font.
    virtual const std::optional<Glyph>& picture(const GlyphRequest& request) const = 0;

protected:
    ~Shaper() = default;
};

}  // namespace strata::detail
