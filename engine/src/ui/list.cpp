#include "base/check.hpp"
#include "ui/widget_tree.hpp"

#include <strata/archive.hpp>
#include <strata/value_widgets.hpp>

namespace strata {

using namespace detail;

namespace {

double list_row_height(const Theme& theme) {
    return line_height_of(theme) + std::ceil(theme.padding.y * theme.scale);
}

}  // namespace

void List::set_rows(std::vector<Phrase> rows) {
    rows_ = std::move(rows);
    selected_ = std::clamp(selected_, 0, std::max(static_cast<int>(rows_.size()) - 1, 0));
    if (instance()) arrange();
}

void List::set_value(int selected) {
    if (selected < 0 || selected >= std::ssize(rows_))
        reject("a list's value", "the index of a row", selected);
    selected_ = selected;
    if (!instance()) return;
    const double height = list_row_height(theme());
    scroll_into_view(selected * height, (selected + 1) * height + 2 * theme().scale);
}

void List::select(int row) {
    const bool differs = row != selected_;
    set_value(row);
    if (differs) report_change();
}

double List::content_height() const {
    return static_cast<double>(rows_.size()) * list_row_height(theme()) + 2 * theme().scale;
}

void List::paint(Canvas& canvas, const Rect& box) const {
    const Theme& look = theme();
    const WidgetState now = state();
    Rect window = box;
    if (overflows()) window.max.x = std::max(box.max.x - bar_width(), box.min.x);
    look.well.draw(canvas, window, look.scale);
    paint_bar(canvas, box);

    const Rect inner = inset(window, Vec2{look.scale});
    const double height = list_row_height(look), top = std::round(scroll());
    const auto row_at = [&](double y) {
        return static_cast<std::size_t>(
            std::clamp((top + y) / height, 0.0, static_cast<double>(rows_.size())));
    };
    // One that is far higher than the screen costs only the rows in view.
    const Rect seen = shifted(canvas.view_bounds(), -inner.min);
    const std::size_t first = row_at(std::max(seen.min.y, 0.0)),
                      end = row_at(std::min(seen.max.y, inner.size().y) + height);
    if (first < end && shown_.size() < end - first) shown_.resize(end - first);
    canvas.push_clip(inner);
    for (std::size_t row = first; row < end; ++row) {
        const Vec2 corner = inner.min + Vec2{0, static_cast<double>(row) * height - top};
        const Rect line{corner, corner + Vec2{inner.size().x, height}};
        const bool is_selected = row == static_cast<std::size_t>(selected_);
        if (is_selected) skin_of(look, now).draw(canvas, line, look.scale);
        Caption& caption = shown_[row % shown_.size()];
        caption.set(rows_[row]);
        const Color color = is_selected || now == WidgetState::disabled ? text_color(look, now) : look.text;
        caption.draw_line(engine_of(*this), canvas, line_style(look, color),
                          inset(line, {(look.padding.x - 1) * look.scale, 0}));
    }
    canvas.pop_clip();
}

// Its rows are not measured, since there may be any number.
Vec2 List::natural_size(double /*width*/) const {
    return {theme().value_width * 1.5 * theme().scale, 6 * list_row_height(theme()) + 2 * theme().scale};
}

void List::accept(Device /*device*/) {
    if (!rows_.empty()) report_press();
}

void List::click(Vec2 point, Device device) {
    if (is_on_bar(point)) return ScrollingWidget::click(point, device);
    const double row = std::floor((point.y + scroll() - theme().scale) / list_row_height(theme()));
    if (row < 0 || row >= static_cast<double>(rows_.size())) return;
    select(static_cast<int>(row));
    report_press();
}

bool List::turn_pages(int pages) {
    go_down(pages * std::max(std::floor(instance().size().y / list_row_height(theme())), 1.0));
    return true;
}

bool List::go_down(double rows) {
    const double last = std::max(static_cast<double>(rows_.size()) - 1, 0.0);
    const auto row = static_cast<int>(std::clamp(selected_ + rows, 0.0, last));
    if (row == selected_) return false;
    select(row);
    return true;
}

void List::fields(Archive& archive) {
    if (archive.hashing()) return;
    ScrollingWidget::fields(archive);
    archive("rows", rows_);
    archive("selected", selected_, 0);
    if (archive.loading() && selected_ != 0) set_value(selected_);
}

Instance add_list(const WidgetParent& parent, std::vector<Phrase> rows, const WidgetDef& def) {
    const ApiCall call;
    return add_widget(parent, List(std::move(rows)), def);
}

}  // namespace strata
