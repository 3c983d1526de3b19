#include "base/check.hpp"
#include "ui/widget_tree.hpp"

#include <strata/archive.hpp>

namespace strata {

using namespace detail;

namespace {

bool holds_any_to_press(const Widget& box) {
    return std::ranges::any_of(ChildWidgets(box), [](const Widget* child) {
        return WidgetAccess::is_interactive(*child) || child->definition().draggable ||
               (may_take_input(*child) && holds_any_to_press(*child));
    });
}

}  // namespace

bool ScrollingWidget::overflows() const {
    return content_height() > instance().size().y;
}

void ScrollingWidget::set_scroll(double pixels) {
    scroll_ = finite(pixels, "a scroll position");
    if (instance()) arrange();
}

void ScrollingWidget::scroll_into_view(double top, double bottom) {
    const ApiCall call;
    set_scroll(std::min(std::max(scroll_, bottom - instance().size().y), top));
}

void ScrollingWidget::arrange() {
    scroll_ = std::clamp(scroll_, 0.0, std::max(content_height() - instance().size().y, 0.0));
}

bool ScrollingWidget::scroll_by(double pixels) {
    const double before = scroll_;
    set_scroll(std::clamp(scroll_ + pixels, -1e15, 1e15));
    return scroll_ != before;
}

double ScrollingWidget::bar_width() const {
    return std::ceil(8 * theme().scale);
}

double ScrollingWidget::thumb_height(double height) const {
    return std::min(std::max(std::floor(height * height / content_height()), 12 * theme().scale), height);
}

bool ScrollingWidget::is_on_bar(Vec2 point) const {
    return overflows() && point.x >= instance().size().x - bar_width();
}

void ScrollingWidget::paint_bar(Canvas& canvas, const Rect& box) const {
    if (!overflows()) return;
    const Theme& look = theme();
    const Rect bar = box_within(box, {std::min(6 * look.scale, box.size().x), box.size().y}, {1, 0});
    const double place = scroll_ / (content_height() - instance().size().y);
    look.well.draw(canvas, bar, look.scale);
    Skin{.fill = state() == WidgetState::focused ? look.accent : look.faint}.draw(
        canvas,
        inset(box_within(bar, {bar.size().x, thumb_height(bar.size().y)}, {0, place}), Vec2{look.scale}),
        look.scale);
}

void ScrollingWidget::click(Vec2 point, Device /*device*/) {
    if (is_on_bar(point)) drag(point, point);
}

// The middle of the thumb follows the pointer.
void ScrollingWidget::drag(Vec2 /*start*/, Vec2 point) {
    const double height = instance().size().y, thumb = thumb_height(height);
    if (thumb < height)
        set_scroll(std::clamp((point.y - thumb / 2) / (height - thumb), 0.0, 1.0) *
                   (content_height() - height));
}

void ScrollingWidget::fields(Archive& archive) {
    if (archive.hashing()) return;
    Widget::fields(archive);
    archive("scroll", scroll_, 0);
    if (archive.loading()) not_negative(scroll_, "a scroll position");
}

double ScrollBox::content_height() const {
    const ChildWidgets content(*this);
    return content.empty()
               ? 0
               : WidgetAccess::height(*content.front(), std::max(instance().size().x - bar_width(), 0.0));
}

Vec2 ScrollBox::natural_size(double width) const {
    const ChildWidgets content(*this);
    if (content.empty()) return {};
    return {WidgetAccess::width(*content.front()) + bar_width(),
            width > 0 ? WidgetAccess::height(*content.front(), std::max(width - bar_width(), 0.0)) : 0};
}

bool ScrollBox::is_interactive() const {
    return overflows() && !holds_any_to_press(*this);
}

bool ScrollBox::steer(glm::ivec2 way) {
    return scroll_by(way.y * row_height_of(theme()));
}

bool ScrollBox::turn_pages(int pages) {
    scroll_by(pages * instance().size().y);
    return true;
}

// Content that needs no bar has its room too, and can then only be lower.
void ScrollBox::arrange() {
    ScrollingWidget::arrange();
    const ChildWidgets content(*this);
    if (content.empty()) return;
    const Vec2 size{std::max(instance().size().x - (overflows() ? bar_width() : 0), 0.0),
                    std::max(content_height(), instance().size().y)};
    WidgetAccess::place(*content.front(), shifted({{}, size}, {0, -std::round(scroll())}));
}

}  // namespace strata
