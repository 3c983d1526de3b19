// A text's characters, each with its font, direction, glyphs and width, before they are put in lines.
//
// A paragraph is shaped whole, and once. Its characters are therefore as wide in any box, and a word that has
// to be broken keeps the joined forms of its letters.
#pragma once

#include "base/scratch.hpp"
#include "text/shaper.hpp"

#include <strata/detail/text_layout.hpp>

namespace strata::detail {

class Typesetting {
public:
    // `end` is a line break, or the end of the text, which is always the last character.
    enum class Kind : std::uint8_t { ink, blank, tab, unseen, end };

    struct Character {
        std::size_t first_byte = 0, end_byte = 0;
        std::size_t first_code = 0, end_code = 0;
        std::size_t first_mark = 0, mark_count = 0;
        const Font* font = nullptr;  // that draws it
        double lead = 0;             // kerning and spacing before it, unless it starts a line
        double advance = 0;
        CodeTraits traits{};
        std::uint32_t look = 0;
        std::uint8_t paragraph_level = 0;
        Kind kind = Kind::end;
        bool in_ligature = false;  // it is drawn by an earlier one's marks, and shares their width
    };

    // Fills `looks`, and `held` with the fonts that it uses.
    Typesetting(std::string_view text, const TextLayout::Rules& rules, std::vector<TextLook>& looks,
                std::vector<AssetRef>& held);

    std::span<Character> characters() { return characters_; }
    std::span<const Character> characters() const { return characters_; }
    std::u32string_view codes(const Character& character) const {
        return {codes_.data() + character.first_code, character.end_code - character.first_code};
    }
    // From the character's left, on the baseline.
    std::span<const TextLayout::Mark> marks(const Character& character) const {
        return std::span(marks_).subspan(character.first_mark, character.mark_count);
    }

private:
    void read(std::string_view text, const TextLayout::Rules& rules);
    void analyze(std::span<Character> paragraph);
    void set_glyphs(std::span<Character> paragraph);
    void add_leads(std::span<Character> paragraph) const;

    const Shaper* choose_font(Character& character);
    void use(const Font& font);
    void shape(std::span<Character> run, const Shaper& shaper, std::span<const Character> paragraph);
    // These add marks at the character's advance, and move that on.
    void set_unshaped(Character& character);
    bool add_code(Character& character, const Font& font, char32_t code);
    void add_shaped(Character& character, const Shaper& shaper, const ShapedGlyph& glyph);
    void add_stand_in(Character& character);

    double letter_spacing_;
    std::vector<TextLook>& looks_;
    std::vector<AssetRef>& held_;
    const Shaper* unicode_ = nullptr;  // any of the text's fonts that knows Unicode's rules
    const Font* last_used_ = nullptr;
    Scratch<char32_t> codes_;
    Scratch<Character> characters_;
    Scratch<TextLayout::Mark> marks_;
};

}  // namespace strata::detail
