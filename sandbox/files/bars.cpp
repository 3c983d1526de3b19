#include "files/bars.hpp"

using namespace strata;

namespace sandbox {
namespace {

constexpr double bar_margin = 6;

}  // namespace

double Bars::draw(Canvas& canvas, double top, std::string_view text, Color paper, Color ink) {
    const double end = top + height(text);
    canvas.fill_rect(in_pixels({{0, top}, {size().x, end}}), paper);
    pen_.set_style({.font = &builtin_font(engine_), .scale = unit(), .color = ink});
    pen_.set_text(text);
    pen_.draw(canvas, in_pixels({{bar_margin, top + 1}, {bar_margin + text_width(), end}}));
    return end;
}

double Bars::height(std::string_view text) const {
    return measure_text(engine_, text, {}, text_width()).size.y + 4;
}

// A window can be narrower than the margins.
double Bars::text_width() const {
    return std::max(size().x - 2 * bar_margin, 1.0);
}

double Bars::unit() const {
    constexpr double pixels_per_step = 340;
    return std::max(1.0, std::floor(app_.renderer().screen_area().size().y / pixels_per_step));
}

Rect Bars::in_pixels(const Rect& box) const {
    const Vec2 corner = app_.renderer().screen_area().min;
    return {glm::round(corner + box.min * unit()), glm::round(corner + box.max * unit())};
}

}  // namespace sandbox
