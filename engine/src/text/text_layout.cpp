#include "base/scope_guard.hpp"
#include "base/utf8.hpp"
#include "geometry/vector.hpp"

#include <strata/detail/text_layout.hpp>

namespace strata::detail {
namespace {

constexpr char32_t replacement = 0xFFFD, no_break_space = 0xA0, zero_width_space = 0x200B;
constexpr double spaces_in_a_tab = 4;

// So that text fits the width that it measured, after that has been scaled there and back.
constexpr double slack = 1e-6;

// A byte order mark, a soft hyphen, joiners, direction marks and variation selectors.
bool is_unseen(char32_t character) {
    return character == 0xFEFF || character == 0xAD || character == 0x2060 ||
           (character >= 0x200C && character <= 0x200F) || (character >= 0xFE00 && character <= 0xFE0F);
}

bool is_blank(char32_t character) {
    return character == ' ' || character == '\t' || character == zero_width_space;
}

// Every kind of line break comes out as '\n'.
char32_t take_character(std::string_view& text) {
    const char32_t character = take_code_point(text).value_or(replacement);
    if (character != '\r') return character;
    if (text.starts_with('\n')) text.remove_prefix(1);
    return '\n';
}

Glyph glyph_for(const Font& font, char32_t character) {
    if (character == zero_width_space) return {};
    Glyph gap{.advance = std::ceil(font.line_height() / 3)};
    if (is_blank(character) || character == no_break_space) return font.glyph(' ').value_or(gap);
    for (const char32_t choice : {character, replacement, U'?'}) {
        if (const std::optional<Glyph> glyph = font.glyph(choice)) return *glyph;
    }
    return gap;
}

}  // namespace

bool TextLayout::follows(const Rules& rules) const {
    Rules ours = rules_;
    if (!wrapped_ && size_.x <= rules.width) ours.width = rules.width;
    return ours == rules;
}

void TextLayout::set(std::string_view text, const Rules& rules) {
    rules_ = rules;
    marks_.clear();
    lines_.clear();
    size_ = {};
    ink_top_ = ink_bottom_ = 0;
    wrapped_ = false;
    ScopeGuard if_the_font_throws([this] { forget(); });
    held_font_ = rules.font->hold();
    for (bool more = true; more;) add_line(text, more);
    if_the_font_throws.dismiss();
    pitch_ = std::max(rules.font->line_height() + rules.line_spacing, 0.0);
    size_.y = rules.font->line_height() + pitch_ * static_cast<double>(lines_.size() - 1);
}

// Sets characters until one does not fit, then goes back to the last place where the line could end.
void TextLayout::add_line(std::string_view& text, bool& more) {
    struct Ending {
        std::string_view rest;
        std::size_t mark_count;
        double width;
    };
    const Font& font = *rules_.font;
    const std::size_t first_mark = marks_.size();
    std::optional<Ending> ending;
    double pen = 0;
    double word_end = 0;
    char32_t previous = 0;

    for (more = false; !text.empty() && !more;) {
        const Ending here{text, marks_.size(), pen};
        const char32_t character = take_character(text);
        more = character == '\n';
        if (more || is_unseen(character)) continue;

        const Glyph glyph = glyph_for(font, character);
        double start = pen;
        if (previous != 0 && glyph.advance != 0)
            start += rules_.letter_spacing + font.kerning(previous, character);
        double end = start + glyph.advance;
        if (const double tab = spaces_in_a_tab * (glyph.advance + rules_.letter_spacing);
            character == '\t' && tab > 0)
            end = (std::floor(pen / tab + slack) + 1) * tab;

        if (is_blank(character)) {
            // Blanks hang over the edge, so they never start a wrapped line.
            if (word_end > 0) ending = {text, marks_.size(), word_end};
        } else if (end > rules_.width + slack && pen > 0 && glyph.advance > 0) {
            const Ending chosen = ending.value_or(here);
            text = chosen.rest;
            marks_.resize(chosen.mark_count);
            pen = word_end = word_end > 0 ? chosen.width : 0;
            more = wrapped_ = true;
            break;
        } else {
            const Vec2 corner = Vec2{start, font.ascent()} + glyph.bearing;
            if (glyph.image) marks_.push_back({glyph.image, {corner, corner + Vec2(glyph.image.size())}});
            if (character == '-' && previous != 0 && !is_blank(previous)) ending = {text, marks_.size(), end};
            word_end = end;
        }
        pen = end;
        previous = character;
    }

    wrapped_ |= pen > rules_.width + slack;
    Line line{first_mark, marks_.size() - first_mark, std::max({std::min(pen, rules_.width), word_end, 0.0})};
    if (line.mark_count > 0) line.ink = marks_.back().area;
    for (const Mark& mark : marks(line))
        line.ink = {lower(line.ink.min, mark.area.min), upper(line.ink.max, mark.area.max)};
    lines_.push_back(line);
    size_.x = std::max(size_.x, line.width);
    ink_top_ = std::min(ink_top_, line.ink.min.y);
    ink_bottom_ = std::max(ink_bottom_, line.ink.max.y);
}

std::pair<std::size_t, std::size_t> TextLayout::lines_between(double top, double bottom) const {
    if (pitch_ == 0) return {0, lines_.size()};
    const auto index = [this](double line) {
        return line > 0 ? static_cast<std::size_t>(std::min(line, static_cast<double>(lines_.size()))) : 0;
    };
    return {index(std::floor((top - ink_bottom_) / pitch_) + 1),
            index(std::ceil((bottom - ink_top_) / pitch_))};
}

}  // namespace strata::detail
