#include "base/check.hpp"
#include "base/scratch.hpp"
#include "text/fonts.hpp"
#include "text/markup.hpp"
#include "text/placed_text.hpp"
#include "text/translation/translate.hpp"

#include <strata/canvas.hpp>
#include <strata/engine.hpp>
#include <strata/layout.hpp>
#include <strata/text.hpp>

namespace strata {

using namespace detail;

namespace {

TextStyle checked(const TextStyle& style) {
    positive(style.scale, "a text's scale");
    known(style.align, Align::end, "a text's alignment");
    known(style.vertical_align, VerticalAlign::bottom, "a text's vertical alignment");
    finite(style.line_spacing, "a text's line spacing");
    finite(style.letter_spacing, "a text's letter spacing");
    finite(style.shadow_offset, "a text's shadow offset");
    return style;
}

TextLayout::Rules rules_for(const Font& font, const TextStyle& style, double width) {
    const bool wraps = style.wrap && width > 0;
    return {&font, style.letter_spacing, style.line_spacing, wraps ? width / style.scale : HUGE_VAL,
            style.markup};
}

TextMetrics metrics_of(const TextLayout& layout, const TextStyle& style) {
    return {layout.size() * style.scale, layout.lines().size()};
}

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
    const bool escapes_differ = style.markup != style_.markup;
    style_ = style;
    bounds_changed();
    if (escapes_differ && instance() != Instance{}) show_translated(instance());
}

TextMetrics Text::measure() const {
    const ApiCall call;
    return metrics_of(laid_out(own_box()), style_);
}

std::size_t Text::character_count() const {
    const Font* const font = style_.markup ? font_in_use() : nullptr;
    Scratch<TextLook> looks;
    looks.emplace_back();
    std::size_t count = 0;
    read_text(text_, style_.markup, font != nullptr ? FontAccess::engine(*font) : nullptr, looks,
              [&count](const SourceCode& next) { count += next.starts_character ? 1 : 0; });
    return count;
}

Rect Text::character_rect(std::size_t index) const {
    const ApiCall call;
    return character_rect(index, own_box());
}

Rect Text::character_rect(std::size_t index, Rect box) const {
    const ApiCall call;
    return PlacedText(laid_out(box), style_, box).character_rect(index);
}

Rect Text::caret_at(std::size_t byte) const {
    const ApiCall call;
    return caret_at(byte, own_box());
}

Rect Text::caret_at(std::size_t byte, Rect box) const {
    const ApiCall call;
    return PlacedText(laid_out(box), style_, box).caret_at(byte);
}

std::size_t Text::byte_at(Vec2 point) const {
    const ApiCall call;
    return byte_at(point, own_box());
}

std::size_t Text::byte_at(Vec2 point, Rect box) const {
    const ApiCall call;
    return PlacedText(laid_out(box), style_, box).byte_at(finite(point, "the point"));
}

void Text::draw(Canvas& canvas, Rect box) const {
    const ApiCall call;
    PlacedText(laid_out(box), style_, box).draw(canvas, visible_characters_);
}

void Text::draw(Canvas& canvas) const {
    draw(canvas, {{0, 0}, canvas.size()});
}

Rect Text::bounds(Vec2 size) const {
    const Rect box{{0, 0}, size};
    return PlacedText(laid_out(box), style_, box).bounds();
}

Rect Text::own_box() const {
    if (instance() == Instance{}) {
        fail(ErrorCode::invalid_argument,
             "a text that is on no instance has no box; give it one, or use measure_text");
    }
    return {{0, 0}, instance().size()};
}

const Font* Text::font_in_use() const {
    if (style_.font != nullptr || instance() == Instance{}) return style_.font;
    return &builtin_font(instance().layout().engine());
}

const TextLayout& Text::laid_out(const Rect& box) const {
    const Font* const font = font_in_use();
    if (font == nullptr)
        fail(ErrorCode::invalid_argument, "a text that is on no instance needs a font in its style");
    const auto rules = rules_for(*font, style_, well_formed(box, "a text's box").size().x);
    if (!layout_.follows(rules)) layout_.set(text_, rules);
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
