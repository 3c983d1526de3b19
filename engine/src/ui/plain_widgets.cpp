// The widgets that have no value for the player to change, and the row that the others are drawn in.
#include "base/check.hpp"
#include "ui/widget_tree.hpp"

#include <strata/archive.hpp>
#include <strata/engine.hpp>
#include <strata/plain_widgets.hpp>

namespace strata {

using namespace detail;

namespace {

// As large as fits, in its own shape.
void draw_fitted(Canvas& canvas, const Image& image, const Rect& box, WidgetState state) {
    const Vec2 own{image.size()};
    const Vec2 size = own * std::min(box.size().x / own.x, box.size().y / own.y);
    canvas.draw_image(image, box_within(box, size, {0.5, 0.5}),
                      {.tint = state == WidgetState::disabled ? Color{255, 255, 255, 110} : Color{}});
}

}  // namespace

void CaptionedWidget::set_caption(const Phrase& caption) {
    if (caption_.set(caption)) size_changed();
}

void CaptionedWidget::fields(Archive& archive) {
    if (archive.hashing()) return;
    Widget::fields(archive);
    archive("caption", caption_);
}

Vec2 CaptionedWidget::row_size(double value_width) const {
    const Theme& look = theme();
    const double words = caption_.size(engine_of(*this), line_style(look, text_color(look, state()))).x;
    return {words + (value_width + look.padding.x * (words > 0 ? 4 : 2)) * look.scale, row_height_of(look)};
}

Rect CaptionedWidget::value_box(const Rect& box, double value_width) const {
    const Theme& look = theme();
    const Rect inner = inset(box, Vec2{look.padding.x, look.padding.y} * look.scale);
    if (caption().empty()) return inner;
    // Where room is short, the value gives up what the caption needs, down to half of the row.
    const double wanted = std::round(value_width * look.scale);
    const double left = box.size().x - row_size(0).x + look.padding.x * look.scale;
    const double width = std::min(wanted, std::max(left, std::floor(inner.size().x / 2)));
    return box_within(inner, {width, inner.size().y}, {1, 0});
}

Rect CaptionedWidget::paint_row(Canvas& canvas, const Rect& box, double value_width) const {
    const Theme& look = theme();
    const WidgetState now = state();
    if (is_interactive()) skin_of(look, now).draw(canvas, box, look.scale);
    const Rect value = value_box(box, value_width);
    Rect words = inset(box, {look.padding.x * look.scale, 0});
    words.max.x = std::max(value.min.x - look.padding.x * look.scale, words.min.x);
    caption_.draw_line(engine_of(*this), canvas, line_style(look, text_color(look, now)), words);
    return value;
}

Label::Label(Phrase caption, const LabelDef& def) : CaptionedWidget(std::move(caption)), label_(def) {
    const ApiCall call;
    positive(def.scale, "a label's scale");
    known(def.align, Align::end, "a label's alignment");
    not_negative(def.reveal_speed, "a label's speed of revealing");
}

void Label::say(const Phrase& caption) {
    set_caption(caption);
    if (label_.reveal_speed > 0 && instance()) reveal_start_ = instance().layout().unscaled_time();
}

std::size_t Label::revealed() const {
    constexpr double all = 1e9;
    const double count =
        reveal_start_ ? (instance().layout().unscaled_time() - *reveal_start_) * label_.reveal_speed : all;
    return static_cast<std::size_t>(count >= 0 ? std::min(count + 1e-9, all) : 0);
}

bool Label::revealing() const {
    return reveal_start_ && revealed() < caption_.text(engine_of(*this), style()).character_count();
}

TextStyle Label::style() const {
    const Theme& look = theme();
    TextStyle style =
        line_style(look, is_enabled(*this) ? label_.color.value_or(look.text) : look.faint, label_.align);
    style.scale *= label_.scale;
    style.wrap = true;
    style.markup = label_.markup;
    // Lines that are read as they appear start at the top.
    if (label_.reveal_speed > 0) style.vertical_align = VerticalAlign::top;
    return style;
}

void Label::paint(Canvas& canvas, const Rect& box) const {
    const Theme& look = theme();
    if (label_.panel) look.panel.draw(canvas, box, look.scale);
    Text& text = caption_.text(engine_of(*this), style());
    text.set_visible_characters(revealed());
    text.draw(canvas, label_.panel ? inset(box, (look.padding + 1.0) * look.scale) : box);
}

Vec2 Label::natural_size(double width) const {
    const Theme& look = theme();
    const Vec2 around = label_.panel ? (look.padding + 1.0) * (2 * look.scale) : Vec2{};
    const double wrap =
        width > 0 ? std::max(width - around.x, 1.0) : look.text_width * look.scale * label_.scale;
    // An empty one keeps its line, so that nothing jumps when it is filled.
    return upper(caption_.size(engine_of(*this), style(), wrap), {0, line_height_of(look) * label_.scale}) +
           around;
}

void Label::fields(Archive& archive) {
    if (archive.hashing()) return;
    CaptionedWidget::fields(archive);
    archive("scale", label_.scale, 1);
    archive("color", label_.color, std::nullopt);
    archive("align", label_.align);
    archive("markup", label_.markup, false);
    archive("reveal_speed", label_.reveal_speed, 0);
    archive("panel", label_.panel, false);
    archive("reveal_start", reveal_start_, std::nullopt);
    if (archive.loading()) label_ = Label({}, label_).label_;
}

void PictureBox::paint(Canvas& canvas, const Rect& box) const {
    if (const Image image = instance().image()) draw_fitted(canvas, image, box, state());
}

Vec2 PictureBox::natural_size(double /*width*/) const {
    const Image image = instance().image();
    if (!image) return {};
    const Vec2 own{image.size()};
    return own * (definition().size.x > 0   ? definition().size.x / own.x
                  : definition().size.y > 0 ? definition().size.y / own.y
                                            : theme().scale);
}

Vec2 Button::icon_size() const {
    const Image image = instance().image();
    return image ? Vec2{image.size()} * theme().scale : Vec2{};
}

void Button::paint(Canvas& canvas, const Rect& box) const {
    const Theme& look = theme();
    const WidgetState now = state();
    skin_of(look, now).draw(canvas, box, look.scale);
    Rect inner = shifted(inset(box, Vec2{look.scale}), {0, now == WidgetState::pressed ? look.scale : 0});
    if (const Image image = instance().image()) {
        const bool is_alone = caption().empty();
        const Rect icon = box_within(inset(inner, {is_alone ? 0 : (look.padding.x - 1) * look.scale, 0}),
                                     lower(icon_size(), inner.size()), {is_alone ? 0.5 : 0, 0.5});
        draw_fitted(canvas, image, icon, now);
        inner.min.x = std::min(icon.max.x, inner.max.x);
    }
    caption_.draw_line(engine_of(*this), canvas, line_style(look, text_color(look, now), Align::center),
                       inner);
}

Vec2 Button::natural_size(double /*width*/) const {
    const Theme& look = theme();
    const double words = caption_.size(engine_of(*this), line_style(look, look.text, Align::center)).x;
    const Vec2 icon = icon_size();
    return {words + icon.x + look.padding.x * look.scale * (icon.x > 0 && words > 0 ? 3 : 2),
            std::max(row_height_of(look), icon.y + 2 * (look.padding.y + 1) * look.scale)};
}

ProgressBar::ProgressBar(Phrase caption, double value) : CaptionedWidget(std::move(caption)) {
    const ApiCall call;
    set_value(value);
}

void ProgressBar::set_value(double value) {
    value_ = std::clamp(finite(value, "a progress bar's value"), 0.0, 1.0);
}

void ProgressBar::paint(Canvas& canvas, const Rect& box) const {
    const Theme& look = theme();
    Rect track = box;
    if (!caption().empty()) {
        const Rect value = paint_row(canvas, box, look.value_width);
        track = box_within(value, {value.size().x, std::min(8 * look.scale, value.size().y)}, {0, 0.5});
    }
    look.well.draw(canvas, track, look.scale);
    Rect full = inset(track, Vec2{look.scale});
    full.max.x = full.min.x + full.size().x * value_;
    canvas.fill_rect(full, color_.value_or(value_color(look, state())));
}

Vec2 ProgressBar::natural_size(double /*width*/) const {
    return caption().empty() ? Vec2{theme().value_width, 8} * theme().scale : row_size(theme().value_width);
}

void ProgressBar::fields(Archive& archive) {
    if (archive.hashing()) return;
    CaptionedWidget::fields(archive);
    archive("value", value_);
    archive("color", color_, std::nullopt);
    if (archive.loading()) set_value(value_);
}

Instance add_label(const WidgetParent& parent, const Phrase& caption, const LabelDef& label,
                   const WidgetDef& def) {
    const ApiCall call;
    const Instance made = add_widget(parent, Label(caption, label), def);
    made.get<Label>().say(caption);
    return made;
}

Instance add_picture(const WidgetParent& parent, const Image& image, const WidgetDef& def) {
    const ApiCall call;
    return spawn_widget(parent, def, [&](Instance made) -> Widget& {
        made.set_image(image);
        return made.add(PictureBox());
    });
}

Instance add_button(const WidgetParent& parent, const Phrase& caption, const WidgetDef& def) {
    const ApiCall call;
    return add_widget(parent, Button(caption), def);
}

Instance add_progress_bar(const WidgetParent& parent, const Phrase& caption, double value,
                          const WidgetDef& def) {
    const ApiCall call;
    return add_widget(parent, ProgressBar(caption, value), def);
}

}  // namespace strata
