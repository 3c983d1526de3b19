#include "ui.hpp"

using namespace strata;

namespace sandbox {
namespace {

constexpr double longest_side = 65'536;  // a vector is at most 1 long
constexpr double bar_margin = 6;

}  // namespace

Ui::Ui(Engine& engine, const App& app) : engine_(engine), app_(app) {
    engine.input().define_vector("ui_size");
}

void Ui::feed_size() const {
    engine_.input().drive("ui_size", size() / longest_side);
}

Vec2 Ui::size_in_tick() const {
    return engine_.input().vector("ui_size") * longest_side;
}

Vec2 Ui::pointer() const {
    return engine_.input().pointer() / Vec2(engine_.config().viewport) * size_in_tick();
}

void Ui::fill(Canvas& canvas, const Rect& box, Color color) const {
    canvas.fill_rect(in_pixels(box), color);
}

void Ui::write(Canvas& canvas, const Rect& box, std::string_view text, TextStyle style) {
    style.font = &builtin_font(engine_);
    style.scale *= unit();
    pen_.set_style(style);
    pen_.set_text(text);
    pen_.draw(canvas, in_pixels(box));
}

double Ui::draw_bar(Canvas& canvas, double top, std::string_view text, Color color, const TextStyle& style) {
    const double end = top + bar_height(text);
    fill(canvas, {{0, top}, {size().x, end}}, color);
    write(canvas, {{bar_margin, top + 1}, {bar_margin + bar_text_width(), end}}, text, style);
    return end;
}

double Ui::bar_height(std::string_view text) const {
    return measure_text(engine_, text, {}, bar_text_width()).size.y + 4;
}

// A window can be narrower than the margins.
double Ui::bar_text_width() const {
    return std::max(size().x - 2 * bar_margin, 1.0);
}

double Ui::unit() const {
    constexpr double pixels_per_step = 340;
    return std::max(1.0, std::floor(app_.renderer().screen_area().size().y / pixels_per_step));
}

Rect Ui::in_pixels(const Rect& box) const {
    const Vec2 corner = app_.renderer().screen_area().min;
    return {glm::round(corner + box.min * unit()), glm::round(corner + box.max * unit())};
}

}  // namespace sandbox
