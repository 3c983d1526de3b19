// A layout in a box.
#pragma once

#include <strata/text.hpp>

namespace strata::detail {

class PlacedText {
public:
    PlacedText(const TextLayout& text_layout, const TextStyle& text_style, const Rect& box);

    // The top of the first line, and a line's top-left corner.
    double top() const { return top_; }
    Vec2 corner_of(const TextLayout::Line& line) const;
    Rect scaled(const Rect& rect, Vec2 corner) const {
        return {corner + rect.min * style.scale, corner + rect.max * style.scale};
    }

    // These are Text's.
    Rect bounds() const;
    Rect character_rect(std::size_t index) const;
    Rect caret_at(std::size_t byte) const;
    std::size_t byte_at(Vec2 point) const;
    // In text_painter.cpp.
    void draw(Canvas& canvas, std::size_t visible_characters) const;

    const TextLayout& layout;
    const TextStyle& style;

private:
    // As high as the line of a character.
    Rect across(std::size_t character, double left, double right) const;

    Rect box_;
    double top_;
};

}  // namespace strata::detail
