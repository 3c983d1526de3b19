// Puts a text's characters in lines, in the order in which they are seen.
#include "base/scope_guard.hpp"
#include "geometry/vector.hpp"
#include "text/fonts.hpp"
#include "text/line_filling.hpp"

#include <strata/detail/text_layout.hpp>

#include <algorithm>

namespace strata::detail {
namespace {

std::size_t names_for(const TextLayout::Rules& rules) {
    Engine* const engine = rules.markup ? FontAccess::engine(*rules.font) : nullptr;
    return engine != nullptr ? count_fonts_and_icons(*engine) : 0;
}

struct LevelledCharacter {
    std::size_t index;
    std::uint8_t level;
};

// Rule L2 of the bidirectional algorithm.
void put_left_to_right(std::span<LevelledCharacter> line) {
    for (int level = std::ranges::max(line, {}, &LevelledCharacter::level).level; level > 0; --level) {
        const auto reaches = [level](const LevelledCharacter& it) { return it.level >= level; };
        for (auto from = line.begin(); from != line.end();) {
            from = std::find_if(from, line.end(), reaches);
            const auto to = std::find_if_not(from, line.end(), reaches);
            std::reverse(from, to);
            from = to;
        }
    }
}

}  // namespace

bool TextLayout::follows(const Rules& rules) const {
    Rules ours = rules_;
    if (!wrapped_ && size_.x <= rules.width) ours.width = rules.width;
    return ours == rules && (!rules.markup || names_known_ == names_for(rules));
}

void TextLayout::set(std::string_view text, const Rules& rules) {
    rules_ = rules;
    names_known_ = names_for(rules);
    marks_.clear();
    lines_.clear();
    pictures_.placed.clear();
    size_ = {};
    ink_top_ = ink_bottom_ = 0;
    wrapped_ = false;
    ScopeGuard if_the_font_throws([this] { forget(); });
    Typesetting set(text, rules, looks_, held_fonts_);
    resize_with_room(characters_, set.characters().size());
    for (std::size_t first = 0; first < characters_.size();) {
        const FilledLine line = fill_line(set, first, rules);
        add_line(set, first, line.end, line.width);
        wrapped_ |= line.is_cramped;
        first = line.end;
    }
    if_the_font_throws.dismiss();
}

void TextLayout::add_line(const Typesetting& text, std::size_t first, std::size_t end, double width) {
    Line line{.first_mark = marks_.size(),
              .first_character = first,
              .character_count = end - first,
              .width = width,
              .right_to_left = text.characters()[first].paragraph_level == 1};
    if (!lines_.empty())
        line.top = lines_.back().top + std::max(lines_.back().height + rules_.line_spacing, 0.0);
    place_characters(text, line);

    line.mark_count = marks_.size() - line.first_mark;
    for (const Mark& mark : marks(line)) {
        const TextLook& look = looks_[mark.look];
        // Hinting and rounding move an outline font's ink by up to a pixel.
        const double stray = look.shake + (mark.shaper != nullptr ? 1 : 0);
        const Rect reach = grown(mark.area, {stray, stray + look.wave});
        line.ink = &mark == &marks_[line.first_mark] ? reach : merged(line.ink, reach);
        line.is_plain = line.is_plain && mark.image && mark.look == 0;
    }
    lines_.push_back(line);
    size_ = upper(size_, {line.width, line.top + line.height});
    ink_top_ = std::min(ink_top_, line.ink.min.y);
    ink_bottom_ = std::max(ink_bottom_, line.ink.max.y);
}

// It also gives the line its height.
void TextLayout::place_characters(const Typesetting& text, Line& line) {
    const std::span<const Typesetting::Character> all = text.characters();
    const std::size_t first = line.first_character, end = first + line.character_count;
    const std::uint8_t own_level = all[first].paragraph_level;

    // The line grows for a taller font or icon. Blanks at its end run the way that the paragraph does.
    const double ascent = rules_.font->ascent(), descent = rules_.font->line_height() - ascent;
    double more_above = 0, more_below = 0, whole_width = 0;
    const auto make_room_for = [&](double top, double bottom) {
        more_above = std::max(more_above, -top - ascent);
        more_below = std::max(more_below, bottom - descent);
    };
    Scratch<LevelledCharacter> order;
    order.resize(line.character_count);
    bool trailing = true;
    for (std::size_t at = end; at-- > first;) {
        const Typesetting::Character& character = all[at];
        trailing = trailing && character.kind != Typesetting::Kind::ink;
        order[at - first] = {at, trailing ? own_level : character.traits.level};
        whole_width += character.lead + character.advance;
        if (const Font& font = *character.font; &font != rules_.font)
            make_room_for(-font.ascent(), font.line_height() - font.ascent());
        if (looks_[character.look].icon != nullptr) {
            for (const Mark& icon : text.marks(character)) make_room_for(icon.area.min.y, icon.area.max.y);
        }
    }
    line.height = rules_.font->line_height() + more_above + more_below;

    put_left_to_right(order);
    double pen = line.right_to_left ? line.width - whole_width : 0;
    for (const auto& [at, level] : order) {
        const Typesetting::Character& character = all[at];
        const bool backwards = level % 2 == 1;
        const double left = backwards ? pen : pen + character.lead, right = left + character.advance;
        characters_[at] = {character.first_byte, character.end_byte, left, right, backwards ? right : left};
        add_marks(text, at, {left, ascent + more_above});
        pen = backwards ? right + character.lead : right;
    }

    // Where directions meet, a caret keeps to the outer one. Each then has a place of its own.
    if (std::ranges::all_of(order, [](const LevelledCharacter& it) { return it.level == 0; })) return;
    std::ranges::sort(order, {}, &LevelledCharacter::index);
    for (std::uint8_t last_level = own_level; const auto& [at, level] : order) {
        if (last_level < level && at == first) {
            characters_[at].caret = line.right_to_left ? line.width : 0;
        } else if (last_level < level) {
            characters_[at].caret =
                last_level % 2 == 1 ? characters_[at - 1].left : characters_[at - 1].right;
        }
        last_level = level;
    }
}

void TextLayout::add_marks(const Typesetting& text, std::size_t character, Vec2 pen) {
    const Typesetting::Character& source = text.characters()[character];
    for (const Mark& own : text.marks(source)) {
        Mark& mark = marks_.emplace_back(own);
        mark.area = shifted(mark.area, pen);
        mark.pen += pen;
        mark.look = source.look;
        mark.character = character;
    }
}

std::span<const TextLayout::Line> TextLayout::lines_between(double top, double bottom) const {
    const auto first = std::ranges::upper_bound(lines_, top - ink_bottom_, {}, &Line::top);
    return {first, std::ranges::lower_bound(first, lines_.end(), bottom - ink_top_, {}, &Line::top)};
}

}  // namespace strata::detail
