#pragma once

#include <strata/font.hpp>

#include <unordered_map>

namespace strata::detail {

// A font whose glyphs are all made beforehand.
class GlyphTable : public Font {
public:
    GlyphTable(double line_height, double ascent) : line_height_(line_height), ascent_(ascent) {}

    // The first glyph for a character stays.
    void add(char32_t character, const Glyph& glyph) { glyphs_.emplace(character, glyph); }

    double line_height() const override { return line_height_; }
    double ascent() const override { return ascent_; }
    std::optional<Glyph> glyph(char32_t character) const override {
        const auto found = glyphs_.find(character);
        return found == glyphs_.end() ? std::nullopt : std::optional{found->second};
    }

private:
    double line_height_;
    double ascent_;
    std::unordered_map<char32_t, Glyph> glyphs_;
};

}  // namespace strata::detail
