// Toggles, sliders and choices.
#include "base/check.hpp"
#include "ui/widget_tree.hpp"

#include <strata/archive.hpp>
#include <strata/value_widgets.hpp>

namespace strata {

using namespace detail;

namespace {

// In units.
constexpr double switch_width = 20, knob_width = 6, arrow_room = 10;

// It is made of whole units, as the built-in font is.
void draw_arrow(Canvas& canvas, Vec2 tip, double way, double scale, Color color) {
    for (int step = 0; step < 4; ++step) {
        const Vec2 corner = tip - Vec2{way * step, step + 0.5} * scale;
        canvas.fill_rect(Rect::between(corner, corner + Vec2{-way, 2 * step + 1} * scale), color);
    }
}

}  // namespace

void Toggle::paint(Canvas& canvas, const Rect& box) const {
    const Theme& look = theme();
    const Rect value = paint_row(canvas, box, switch_width);
    const Rect track = box_within(value, lower(Vec2{switch_width, 10} * look.scale, value.size()), {1, 0.5});
    look.well.draw(canvas, track, look.scale);
    const Rect inner = inset(track, Vec2{look.scale});
    if (on_) canvas.fill_rect(inner, value_color(look, state()));
    const Rect knob =
        box_within(inset(inner, Vec2{look.scale}),
                   {7 * look.scale, std::max(inner.size().y - 2 * look.scale, 0.0)}, {on_ ? 1 : 0, 0});
    canvas.fill_rect(knob, on_ ? look.well.fill : look.faint);
}

Vec2 Toggle::natural_size(double /*width*/) const {
    return row_size(switch_width);
}

void Toggle::accept(Device /*device*/) {
    on_ = !on_;
    report_change();
}

void Toggle::fields(Archive& archive) {
    if (archive.hashing()) return;
    CaptionedWidget::fields(archive);
    archive("on", on_);
}

Slider::Slider(Phrase caption, const SliderDef& def) : CaptionedWidget(std::move(caption)), slider_(def) {
    const ApiCall call;
    check();
}

void Slider::check() {
    positive(finite(slider_.max, "a slider's max") - finite(slider_.min, "a slider's min"),
             "a slider's max minus its min");
    not_negative(slider_.step, "a slider's step");
    set_value(slider_.value);
}

void Slider::set_value(double value) {
    slider_.value = std::clamp(finite(value, "a slider's value"), slider_.min, slider_.max);
}

// Counting steps from the end keeps rounding errors from adding up.
void Slider::choose(double value, double step) {
    const double before = slider_.value;
    const double steps = step > 0 ? std::round((value - slider_.min) / step) : HUGE_VAL;
    set_value(std::isfinite(steps) && value < slider_.max ? slider_.min + steps * step : value);
    if (slider_.value != before) report_change();
}

void Slider::paint(Canvas& canvas, const Rect& box) const {
    const Theme& look = theme();
    const Rect value = paint_row(canvas, box, look.value_width);
    const double share = (slider_.value - slider_.min) / (slider_.max - slider_.min);
    const Rect knob = box_within(value, lower(Vec2{knob_width, 12} * look.scale, value.size()), {share, 0.5});
    const Rect track =
        box_within(value, {value.size().x, std::min(6 * look.scale, value.size().y)}, {0, 0.5});
    look.well.draw(canvas, track, look.scale);
    Rect full = inset(track, Vec2{look.scale});
    full.max.x = std::max(knob.center().x, full.min.x);
    canvas.fill_rect(full, value_color(look, state()));
    Skin{.fill = state() == WidgetState::disabled ? look.faint : look.text}.draw(canvas, knob, look.scale);
}

Vec2 Slider::natural_size(double /*width*/) const {
    return row_size(theme().value_width);
}

void Slider::click(Vec2 point, Device /*device*/) {
    if (takes_drag(point, {1, 0})) drag(point, point);
}

bool Slider::steer(glm::ivec2 way) {
    const double step = slider_.step > 0 ? slider_.step : (slider_.max - slider_.min) / 20;
    if (way.x != 0) choose(std::clamp(slider_.value + way.x * step, slider_.min, slider_.max), step);
    return way.x != 0;
}

bool Slider::takes_drag(Vec2 start, Vec2 way) const {
    const Rect value = value_box({{}, instance().size()}, theme().value_width);
    return start.x >= value.min.x - knob_width * theme().scale && std::abs(way.x) >= std::abs(way.y);
}

void Slider::drag(Vec2 /*start*/, Vec2 point) {
    const Rect track =
        inset(value_box({{}, instance().size()}, theme().value_width), {knob_width * theme().scale / 2, 0});
    const double share = std::clamp((point.x - track.min.x) / std::max(track.size().x, 1.0), 0.0, 1.0);
    choose(blend(slider_.min, slider_.max, share), slider_.step);
}

void Slider::fields(Archive& archive) {
    if (archive.hashing()) return;
    CaptionedWidget::fields(archive);
    archive("value", slider_.value);
    archive("min", slider_.min, 0);
    archive("max", slider_.max, 1);
    archive("step", slider_.step, 0);
    if (archive.loading()) check();
}

Choice::Choice(Phrase caption, std::vector<Phrase> options, int chosen)
    : CaptionedWidget(std::move(caption)) {
    const ApiCall call;
    set_options(std::move(options));
    set_value(chosen);
}

void Choice::set_value(int chosen) {
    if (chosen < 0 || chosen >= std::ssize(options_))
        reject("a choice's value", "the index of an option", chosen);
    chosen_ = chosen;
}

void Choice::set_options(std::vector<Phrase> options) {
    if (options.empty()) fail(ErrorCode::invalid_argument, "a choice needs at least one option");
    options_ = std::move(options);
    if (chosen_ >= std::ssize(options_)) chosen_ = 0;
    size_changed();
}

// Wide enough for every option, so that nothing moves while the player leafs through them.
double Choice::value_width() const {
    const Theme& look = theme();
    if (widest_ == 0) {
        for (const Phrase& option : options_)
            widest_ = std::max(
                widest_, Caption(option).size(engine_of(*this), line_style(look, look.text)).x / look.scale);
    }
    return std::max(look.value_width, widest_ + 2 * arrow_room);
}

void Choice::paint(Canvas& canvas, const Rect& box) const {
    const Theme& look = theme();
    const Rect value = paint_row(canvas, box, value_width());
    const Color color = value_color(look, state());
    draw_arrow(canvas, {value.min.x + look.scale, value.center().y}, -1, look.scale, color);
    draw_arrow(canvas, {value.max.x - look.scale, value.center().y}, 1, look.scale, color);
    shown_.set(options_[static_cast<std::size_t>(chosen_)]);
    shown_.draw_line(engine_of(*this), canvas, line_style(look, text_color(look, state()), Align::center),
                     inset(value, {(arrow_room - 2) * look.scale, 0}));
}

Vec2 Choice::natural_size(double width) const {
    if (width == 0 || definition().size.x > 0) widest_ = 0;
    return row_size(value_width());
}

void Choice::click(Vec2 point, Device /*device*/) {
    const Rect value = value_box({{}, instance().size()}, value_width());
    const bool goes_back =
        point.x >= value.min.x - arrow_room * theme().scale && point.x < value.min.x + value.size().x / 3;
    steer({goes_back ? -1 : 1, 0});
}

bool Choice::steer(glm::ivec2 way) {
    const auto count = static_cast<int>(options_.size());
    if (way.x == 0) return false;
    chosen_ = (chosen_ + way.x + count) % count;
    if (count > 1) report_change();
    return true;
}

void Choice::fields(Archive& archive) {
    if (archive.hashing()) return;
    CaptionedWidget::fields(archive);
    archive("options", options_);
    archive("chosen", chosen_);
    if (archive.loading()) set_value(chosen_);
}

Instance add_toggle(const WidgetParent& parent, const Phrase& caption, bool on, const WidgetDef& def) {
    const ApiCall call;
    return add_widget(parent, Toggle(caption, on), def);
}

Instance add_slider(const WidgetParent& parent, const Phrase& caption, const SliderDef& slider,
                    const WidgetDef& def) {
    const ApiCall call;
    return add_widget(parent, Slider(caption, slider), def);
}

Instance add_choice(const WidgetParent& parent, const Phrase& caption, std::vector<Phrase> options,
                    int chosen, const WidgetDef& def) {
    const ApiCall call;
    return add_widget(parent, Choice(caption, std::move(options), chosen), def);
}

}  // namespace strata
