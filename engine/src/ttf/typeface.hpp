// One font file at one size, as SDL_ttf reads it.
#pragma once

#include <strata/color.hpp>
#include <strata/ttf.hpp>

#include <SDL_ttf.h>

namespace strata::detail {

// A glyph in white, trimmed to its ink.
struct GlyphPicture {
    glm::ivec2 size{};
    std::vector<Color> pixels{};
    glm::ivec2 bearing{};
    int advance = 0;
};

class Typeface {
public:
    // Throws `not_found`, `bad_file` or `limit_exceeded`.
    Typeface(const std::filesystem::path& path, const TtfFontDef& def);

    int line_height() const;
    int ascent() const;
    // About how much memory it takes.
    std::size_t bytes() const { return bytes_.size() + (std::size_t{256} << 10); }
    // Nothing if the font lacks the character, or its outline is damaged.
    std::optional<GlyphPicture> draw(char32_t character) const;
    int kerning(char32_t left, char32_t right) const;

private:
    struct Closer {
        void operator()(TTF_Font* font) const;
    };

    using OpenFont = std::unique_ptr<TTF_Font, Closer>;

    OpenFont open(const std::filesystem::path& path, int size) const;
    // Of up to five characters.
    int ruler_width(std::initializer_list<char32_t> characters) const;
    int from_ruler(int length) const;

    TtfFontDef def_;
    std::string bytes_;  // FreeType reads them for as long as the font is open
    OpenFont font_;
    OpenFont ruler_;  // the same, far larger: SDL_ttf measures in whole pixels
};

}  // namespace strata::detail
