#include "base/check.hpp"
#include "geometry/vector.hpp"

#include <strata/canvas.hpp>
#include <strata/engine.hpp>
#include <strata/layout.hpp>
#include <strata/text.hpp>

#include <array>

namespace strata {

using namespace detail;

namespace {

constexpr std::array<Vec2, 8> all_round{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
constexpr std::array<Vec2, 1> in_place{};

TextStyle checked(const TextStyle& style) {
    positive(style.scale, "a text's scale");
    known(style.align, Align::right, "a text's alignment");
    known(style.vertical_align, VerticalAlign::bottom, "a text's vertical alignment");
    finite(style.line_spacing, "a text's line spacing");
    finite(style.letter_spacing, "a text's letter spacing");
    finite(style.shadow_offset, "a text's shadow offset");
    return style;
}

TextLayout::Rules rules_for(const Font& font, const TextStyle& style, double width) {
    const bool wraps = style.wrap && width > 0;
    return {&font, style.letter_spacing, style.line_spacing, wraps ? width / style.scale : HUGE_VAL};
}

TextMetrics metrics_of(const TextLayout& layout, const TextStyle& style) {
    return {layout.size() * style.scale, layout.lines().size()};
}

// The share of some spare room that goes before. The middle is a whole pixel, to keep glyphs crisp.
template <class Alignment> double room_before(Alignment alignment, double spare) {
    const auto halves = static_cast<int>(alignment);
    return halves == 0 ? 0 : halves == 1 ? std::floor(spare / 2) : spare;
}

// A layout in a box.
struct Placement {
    const TextLayout& layout;
    const TextStyle& style;
    Rect box;
    double top = box.min.y + room_before(style.vertical_align, box.size().y - layout.size().y * style.scale);

    Vec2 corner_of(std::size_t line) const {
        return {box.min.x + room_before(style.align, box.size().x - layout.lines()[line].width * style.scale),
                top + static_cast<double>(line) * layout.pitch() * style.scale};
    }

    Rect scaled(const Rect& rect, Vec2 corner) const {
        return {corner + rect.min * style.scale, corner + rect.max * style.scale};
    }

    // A copy of the lines in view, moved by `shift` and by each of `offsets`.
    void draw(Canvas& canvas, Color color, std::span<const Vec2> offsets, Vec2 shift = {}) const {
        const ImageStyle look{.tint = color};
        const Rect visible = canvas.view_bounds();
        for (const Vec2 offset : offsets) {
            const Vec2 moved = (offset + shift) * style.scale;
            const auto [first, last] = layout.lines_between((visible.min.y - top - moved.y) / style.scale,
                                                            (visible.max.y - top - moved.y) / style.scale);
            for (std::size_t line = first; line < last; ++line) {
                const Vec2 corner = corner_of(line) + moved;
                for (const TextLayout::Mark& mark : layout.marks(layout.lines()[line])) {
                    const Rect area = scaled(mark.area, corner);
                    if (area.overlaps(visible)) canvas.draw_image(mark.image, area, look);
                }
            }
        }
    }
};

}  // namespace

Text::Text(std::string_view text, const TextStyle& style) : text_(text) {
    const ApiCall call;
    style_ = checked(style);
}

void Text::set_text(std::string_view text) {
    if (text == text_) return;
    text_ = text;
    layout_.forget();
    bounds_changed();
}

void Text::set_style(const TextStyle& style) {
    const ApiCall call;
    if (checked(style) == style_) return;
    style_ = style;
    bounds_changed();
}

TextMetrics Text::measure() const {
    if (instance() == Instance{})
        fail(ErrorCode::invalid_argument, "a text that is on no instance has no box; use measure_text");
    return metrics_of(laid_out(instance().size().x), style_);
}

void Text::draw(Canvas& canvas, Rect box) const {
    const Placement text{laid_out(well_formed(box, "a text's box").size().x), style_, box};
    const std::span<const Vec2> silhouette = style_.outline ? std::span<const Vec2>{all_round} : in_place;
    if (style_.shadow) text.draw(canvas, *style_.shadow, silhouette, style_.shadow_offset);
    if (style_.outline) text.draw(canvas, *style_.outline, all_round);
    text.draw(canvas, style_.color, in_place);
}

void Text::draw(Canvas& canvas) const {
    draw(canvas, {{0, 0}, canvas.size()});
}

Rect Text::bounds(Vec2 size) const {
    const Placement text{laid_out(size.x), style_, {{0, 0}, size}};
    std::optional<Rect> ink;
    for (std::size_t index = 0; index < text.layout.lines().size(); ++index) {
        const TextLayout::Line& line = text.layout.lines()[index];
        if (line.mark_count == 0) continue;
        const Rect more = text.scaled(line.ink, text.corner_of(index));
        ink = ink ? Rect{lower(ink->min, more.min), upper(ink->max, more.max)} : more;
    }
    if (!ink) return {};
    const Vec2 outline{style_.outline ? style_.scale : 0};
    const Vec2 shadow = style_.shadow ? style_.shadow_offset * style_.scale : Vec2{};
    return {ink->min - outline + lower(shadow, {}), ink->max + outline + upper(shadow, {})};
}

const TextLayout& Text::laid_out(double width) const {
    if (style_.font == nullptr && instance() == Instance{})
        fail(ErrorCode::invalid_argument, "a text that is on no instance needs a font in its style");
    const Font& font = style_.font != nullptr ? *style_.font : builtin_font(instance().layout().engine());
    if (const auto rules = rules_for(font, style_, width); !layout_.follows(rules)) layout_.set(text_, rules);
    return layout_;
}

TextMetrics measure_text(Engine& engine, std::string_view text, const TextStyle& style, double width) {
    const ApiCall call;
    const Font& font = checked(style).font != nullptr ? *style.font : builtin_font(engine);
    TextLayout layout;
    layout.set(text, rules_for(font, style, not_negative(width, "the width")));
    return metrics_of(layout, style);
}

}  // namespace strata
