#include "text/placed_text.hpp"

#include "geometry/vector.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

// The share of some spare room that goes before. The middle is a whole pixel, to keep glyphs crisp.
template <class Alignment> double room_before(Alignment alignment, double spare) {
    const auto halves = static_cast<int>(alignment);
    return halves == 0 ? 0 : halves == 1 ? std::floor(spare / 2) : spare;
}

Align side_for(Align align, const TextLayout::Line& line) {
    if (align != Align::start && align != Align::end) return align;
    return (align == Align::start) == line.right_to_left ? Align::right : Align::left;
}

}  // namespace

PlacedText::PlacedText(const TextLayout& text_layout, const TextStyle& text_style, const Rect& box)
    : layout(text_layout), style(text_style), box_(box),
      top_(box.min.y + room_before(style.vertical_align, box.size().y - layout.size().y * style.scale)) {}

Vec2 PlacedText::corner_of(const TextLayout::Line& line) const {
    return {box_.min.x + room_before(side_for(style.align, line), box_.size().x - line.width * style.scale),
            top_ + line.top * style.scale};
}

Rect PlacedText::bounds() const {
    std::optional<Rect> ink;
    for (const TextLayout::Line& line : layout.lines()) {
        if (line.mark_count == 0) continue;
        const Rect more = scaled(line.ink, corner_of(line));
        ink = ink ? merged(*ink, more) : more;
    }
    if (!ink) return {};
    const Vec2 outline{style.outline ? style.scale : 0};
    const Vec2 shadow = style.shadow ? style.shadow_offset * style.scale : Vec2{};
    return {ink->min - outline + lower(shadow, {}), ink->max + outline + upper(shadow, {})};
}

Rect PlacedText::across(std::size_t character, double left, double right) const {
    const TextLayout::Line& line = *std::prev(
        std::ranges::upper_bound(layout.lines(), character, {}, &TextLayout::Line::first_character));
    return scaled({{std::min(left, right), 0}, {std::max(left, right), line.height}}, corner_of(line));
}

Rect PlacedText::character_rect(std::size_t index) const {
    if (index >= layout.characters().size() - 1) return caret_at(SIZE_MAX);
    return across(index, layout.characters()[index].left, layout.characters()[index].right);
}

Rect PlacedText::caret_at(std::size_t byte) const {
    const std::span<const TextLayout::Character> all = layout.characters();
    const auto found =
        std::ranges::upper_bound(all.begin(), all.end() - 1, byte, {}, &TextLayout::Character::end_byte);
    return across(static_cast<std::size_t>(found - all.begin()), found->caret, found->caret);
}

std::size_t PlacedText::byte_at(Vec2 point) const {
    const double y = (point.y - top_) / style.scale;
    const std::span<const TextLayout::Line> lines = layout.lines();
    auto line = std::ranges::upper_bound(lines.begin() + 1, lines.end(), y, {}, &TextLayout::Line::top) - 1;
    if (line + 1 != lines.end() && line[1].top - y < y - (line->top + line->height)) ++line;

    const double x = std::clamp((point.x - corner_of(*line).x) / style.scale, -1e12, 1e12);
    return std::ranges::min(layout.characters().subspan(line->first_character, line->character_count), {},
                            [x](const TextLayout::Character& it) { return std::abs(it.caret - x); })
        .first_byte;
}

}  // namespace strata::detail
