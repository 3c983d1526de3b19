// One font file, as FreeType and HarfBuzz read it.
#pragma once

#include "text/shaper.hpp"
#include "ttf/coverage.hpp"

#include <strata/ttf.hpp>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <unordered_map>

namespace strata::detail {

// Lengths are in pixels at the size that it was opened with.
class Typeface {
public:
    // Throws `not_found`, `bad_file` or `limit_exceeded`.
    Typeface(const std::filesystem::path& path, const TtfFontDef& def);

    int line_height() const { return line_height_; }
    int ascent() const { return ascent_; }
    // About how much memory it takes.
    std::size_t bytes() const { return bytes_.size() + (std::size_t{256} << 10); }

    // Zero if it lacks the code point, or its glyph is damaged or is a blank where there should be ink.
    std::uint32_t glyph_for(char32_t code);
    // A whole number, as the hinting makes it.
    int whole_advance(std::uint32_t glyph) { return outline(glyph).whole_advance; }
    // A whole number.
    int kerning(char32_t left, char32_t right);

    // These are Shaper's.
    bool covers(std::u32string_view character);
    void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs);
    // Nothing if the glyph is damaged, or would be huge.
    std::optional<Coverage> draw(const GlyphRequest& request);

private:
    template <class T, auto Free> struct Freer {
        void operator()(T* object) const { Free(object); }
    };
    template <class T, auto Free> using Owned = std::unique_ptr<T, Freer<T, Free>>;

    struct Outline {
        std::optional<Rect> ink{};
        int whole_advance = 0;
        bool is_damaged = false;
    };

    const Outline& outline(std::uint32_t glyph);
    bool load(std::uint32_t glyph, int em, Hinting hinting);
    double to_pixels(hb_position_t units) const;

    int em_;
    bool smooth_, kerning_;
    Hinting hinting_;
    std::string bytes_;  // the libraries read them for as long as the font is open
    // A library of its own lets engines on several threads load fonts at once. It frees the face.
    Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
    FT_Face face_ = nullptr;
    int face_em_ = 0;  // what the face is set to
    int line_height_ = 0, ascent_ = 0;
    Owned<hb_font_t, hb_font_destroy> font_;  // in the font's own units, so that no size rounds anything
    Owned<hb_buffer_t, hb_buffer_destroy> buffer_{hb_buffer_create()};
    std::unordered_map<std::uint32_t, Outline> outlines_;
};

}  // namespace strata::detail
