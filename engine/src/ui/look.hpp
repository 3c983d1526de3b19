// The theme as widgets use it, and the pieces that they are drawn from.
#pragma once

#include "geometry/vector.hpp"

#include <strata/canvas.hpp>
#include <strata/detail/caption.hpp>
#include <strata/widget.hpp>

namespace strata::detail {

// One of the engine's states.
struct Themes : TransientState {
    explicit Themes(Engine& engine) { set(engine, {}); }
    void set(Engine& engine, const Theme& theme);

    Theme given;
    Theme resolved;  // with its scales and its font
};

inline Vec2 whole_pixels_up(Vec2 size) {
    return {std::ceil(size.x), std::ceil(size.y)};
}

// Never inside out.
inline Rect inset(const Rect& box, Vec2 by) {
    return grown(box, -lower(by, box.size() / 2.0));
}

// A box of a size at a place in another, with its corner on a whole pixel of that.
inline Rect box_within(const Rect& outer, Vec2 size, Vec2 place) {
    const Vec2 spare = (outer.size() - size) * place;
    const Vec2 corner = outer.min + Vec2{std::floor(spare.x), std::floor(spare.y)};
    return {corner, corner + size};
}

inline double line_height_of(const Theme& theme) {
    return std::ceil(theme.font->line_height() * theme.text_scale);
}

// Of a button, and of whatever has one line.
inline double row_height_of(const Theme& theme) {
    return line_height_of(theme) + std::ceil(2 * (theme.padding.y + 1) * theme.scale);
}

// One line, in the middle of its box from top to bottom.
TextStyle line_style(const Theme& theme, Color color, Align align = Align::start);
Color text_color(const Theme& theme, WidgetState state);
Color value_color(const Theme& theme, WidgetState state);
const Skin& skin_of(const Theme& theme, WidgetState state);

}  // namespace strata::detail
