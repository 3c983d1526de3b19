#include "ui/look.hpp"

#include "base/check.hpp"

#include <strata/archive.hpp>
#include <strata/engine.hpp>
#include <strata/translation.hpp>

namespace strata {

using namespace detail;

void Themes::set(Engine& engine, const Theme& theme) {
    for (const double length : {theme.scale, theme.text_scale, theme.padding.x, theme.padding.y,
                                theme.panel_padding, theme.gap, theme.value_width, theme.text_width})
        not_negative(length, "a theme's length");
    for (const Skin* skin :
         {&theme.panel, &theme.button, &theme.focused, &theme.pressed, &theme.disabled, &theme.well})
        NinePatch().set_borders(skin->borders);
    resolved = given = theme;
    const glm::ivec2 viewport = engine.config().viewport;
    if (resolved.scale == 0) resolved.scale = std::max(std::min(viewport.x, viewport.y) / 240, 1);
    if (resolved.font == nullptr) resolved.font = &builtin_font(engine);
    if (resolved.text_scale == 0)
        resolved.text_scale = resolved.font == &builtin_font(engine) ? resolved.scale : 1;
}

void Skin::draw(Canvas& canvas, const Rect& box, double scale) const {
    if (image) return NinePatch({.borders = borders, .scale = scale}).draw(canvas, image, box);
    const Rect inner = inset(box, Vec2{scale});
    canvas.fill_rect(inner, fill);
    // With no edge, the plate keeps its size and its cut corners.
    const Color rim = edge.a > 0 ? edge : fill;
    canvas.fill_rect(Rect::between({inner.min.x, box.min.y}, {inner.max.x, inner.min.y}), rim);
    canvas.fill_rect(Rect::between({inner.min.x, inner.max.y}, {inner.max.x, box.max.y}), rim);
    canvas.fill_rect(Rect::between({box.min.x, inner.min.y}, {inner.min.x, inner.max.y}), rim);
    canvas.fill_rect(Rect::between({inner.max.x, inner.min.y}, {box.max.x, inner.max.y}), rim);
}

TextStyle detail::line_style(const Theme& theme, Color color, Align align) {
    return {.font = theme.font,
            .scale = theme.text_scale,
            .color = color,
            .align = align,
            .vertical_align = VerticalAlign::center,
            .wrap = false};
}

Color detail::text_color(const Theme& theme, WidgetState state) {
    return state == WidgetState::normal ? theme.text : value_color(theme, state);
}

Color detail::value_color(const Theme& theme, WidgetState state) {
    return state == WidgetState::disabled ? theme.faint : theme.accent;
}

const Skin& detail::skin_of(const Theme& theme, WidgetState state) {
    return *std::array{&theme.button, &theme.focused, &theme.pressed, &theme.disabled}.at(
        static_cast<std::size_t>(state));
}

bool Caption::set(const Phrase& phrase) {
    if (phrase == phrase_) return false;
    phrase_ = phrase;
    revision_.reset();
    return true;
}

Text& Caption::text(Engine& engine, const TextStyle& style) const {
    if (revision_ != language_revision(engine) || style.markup != text_.style().markup) {
        text_.set_text(translate(engine, phrase_, style.markup));
        revision_ = language_revision(engine);
        fitted_room_.reset();
        measured_.reset();
    }
    if (style != text_.style()) {
        TextStyle recolored = text_.style();
        recolored.color = style.color;
        text_.set_style(style);
        if (shortened_) shortened_->set_style(style);
        if (style != recolored) {
            fitted_room_.reset();
            measured_.reset();
        }
    }
    return text_;
}

void Caption::draw_line(Engine& engine, Canvas& canvas, const TextStyle& style, const Rect& box) const {
    const std::string_view words = text(engine, style).text();
    const Vec2 room = box.size();
    if (std::exchange(fitted_room_, room) != room) {
        const auto fits = [&](std::string_view line) {
            const Vec2 size = measure_text(engine, line, style).size;
            return size.x <= room.x && (size.y <= room.y || line.find('\n') == std::string_view::npos);
        };
        const auto cut_at = [&](std::size_t end) { return std::string(words.substr(0, end)) + "..."; };
        shortened_.reset();
        if (!fits(words)) {
            std::vector<std::size_t> ends{0};
            while (ends.back() < words.size()) ends.push_back(next_character(words, ends.back()));
            const auto too_long =
                std::ranges::partition_point(ends, [&](std::size_t end) { return fits(cut_at(end)); });
            shortened_.emplace(too_long == ends.begin() ? "" : cut_at(too_long[-1]), style);
        }
    }
    (shortened_ ? *shortened_ : text_).draw(canvas, box);
}

Vec2 Caption::size(Engine& engine, const TextStyle& style, double width) const {
    const std::string_view words = text(engine, style).text();
    if (!measured_ || measured_->first != width)
        measured_ = {width, words.empty() ? Vec2{}
                                          : whole_pixels_up(measure_text(engine, words, style, width).size)};
    return measured_->second;
}

void Caption::fields(Archive& archive) {
    archive.include(phrase_);
    if (archive.loading()) revision_.reset();
}

}  // namespace strata
