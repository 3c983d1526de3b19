#include "base/check.hpp"
#include "ui/box_table.hpp"

#include <strata/archive.hpp>

namespace strata {

using namespace detail;

namespace {

WidgetDef place_of(const BoxDef& def) {
    return {.name = def.name,
            .anchor = def.anchor,
            .offset = def.offset,
            .size = def.size,
            .fill_x = def.fill_x,
            .fill_y = def.fill_y,
            .drop_target = def.drop_target};
}

}  // namespace

Box::Box(Flow flow, const BoxDef& def, int columns)
    : flow_(flow), columns_(flow == Flow::grid ? columns : 1), gap_(def.gap), padding_(def.padding),
      align_(def.align), panel_(def.panel), modal_(def.modal), focusable_(def.focusable) {
    const ApiCall call;
    check();
}

void Box::check() const {
    known(flow_, Flow::stack, "a box's flow");
    positive(columns_, "a grid's number of columns");
    for (const double length : {gap_.value_or(0), padding_.value_or(0)}) {
        if (not_negative(length, "a box's gap or padding") > 1e12)
            reject("a box's gap or padding", "within 1e12", length);
    }
    if (align_) known(*align_, Anchor::bottom_right, "a box's alignment");
}

Rect Box::bounds(Vec2 size) const {
    return modal_ ? Rect{Vec2{-HUGE_VAL}, Vec2{HUGE_VAL}} : Rect{{0, 0}, size};
}

void Box::paint(Canvas& canvas, const Rect& box) const {
    if (modal_ && parent_of(*this) == nullptr) canvas.fill_rect(canvas.view_bounds(), theme().backdrop);
    if (panel_) theme().panel.draw(canvas, box, theme().scale);
}

Vec2 Box::natural_size(double width) const {
    const std::shared_ptr<BoxTable> table = BoxTable::of(*this);
    return {table->natural_width(), width > 0 ? table->fit_width(width) : 0};
}

bool Box::can_shrink() const {
    return BoxTable::of(*this)->can_shrink();
}

void Box::arrange() {
    BoxTable::of(*this)->place_children(instance().size());
}

void Box::fields(Archive& archive) {
    if (archive.hashing()) return;
    Widget::fields(archive);
    archive("flow", flow_);
    archive("columns", columns_, 1);
    archive("gap", gap_, std::nullopt);
    archive("padding", padding_, std::nullopt);
    archive("align", align_, std::nullopt);
    archive("panel", panel_, false);
    archive("modal", modal_, false);
    archive("focusable", focusable_, true);
    if (archive.loading()) check();
}

Instance add_column(const WidgetParent& parent, const BoxDef& def) {
    const ApiCall call;
    return add_widget(parent, Box(Box::Flow::column, def), place_of(def));
}

Instance add_row(const WidgetParent& parent, const BoxDef& def) {
    const ApiCall call;
    return add_widget(parent, Box(Box::Flow::row, def), place_of(def));
}

Instance add_grid(const WidgetParent& parent, int columns, const BoxDef& def) {
    const ApiCall call;
    return add_widget(parent, Box(Box::Flow::grid, def, columns), place_of(def));
}

Instance add_stack(const WidgetParent& parent, const BoxDef& def) {
    const ApiCall call;
    return add_widget(parent, Box(Box::Flow::stack, def), place_of(def));
}

Instance add_scroll_column(const WidgetParent& parent, const BoxDef& def) {
    const ApiCall call;
    const Box column(Box::Flow::column, def);
    return add_widget(add_widget(parent, ScrollBox(), place_of(def)), column);
}

}  // namespace strata
