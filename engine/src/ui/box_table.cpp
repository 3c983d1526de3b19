#include "ui/box_table.hpp"

#include "ui/interface.hpp"

#include <strata/engine.hpp>

#include <limits>

namespace strata::detail {

std::shared_ptr<BoxTable> BoxTable::of(const Box& box) {
    if (kept_by(box) == nullptr) box.table_ = std::make_shared<BoxTable>();
    std::shared_ptr<BoxTable> table = box.table_;
    if (table->age_ != age_of(instance_of(box).layout())) table->start(box);
    table->measure_new_cells();
    return table;
}

BoxTable* BoxTable::kept_by(const Widget& box) {
    const auto* const own = dynamic_cast<const Box*>(&box);
    return own != nullptr && own->table_ && own->table_->owner_ == instance_of(box) ? own->table_.get()
                                                                                    : nullptr;
}

BoxTable::Age BoxTable::age_of(Layout layout) {
    return {layout.engine().tick_count(), Interface::of(layout).widgets_made - layout.count<WidgetMark>()};
}

void BoxTable::forget(const Widget& box) {
    if (BoxTable* const table = kept_by(box)) {
        table->age_.reset();
        ++table->changes_;
    }
}

void BoxTable::note_change(const Widget& box, Instance child, bool is_new) {
    BoxTable* const table = kept_by(box);
    if (table == nullptr) return;
    std::vector<Cell>& cells = table->cells_;
    if (!cells.empty() && cells.back().widget == child) {
        cells.pop_back();
    } else if (!is_new || (!cells.empty() && child < cells.back().widget)) {
        return forget(box);
    }
    table->columns_.keep_demands(cells.size());
    table->keep_rows_of(cells.size());
    if (child.visible()) cells.push_back({child});
    ++table->changes_;
}

void BoxTable::start(const Box& box) {
    const Theme& theme = box.theme();
    owner_ = instance_of(box);
    age_ = age_of(owner_.layout());
    flow_ = box.flow_;
    column_count_ = flow_ == Box::Flow::row ? std::numeric_limits<std::size_t>::max()
                                            : static_cast<std::size_t>(box.columns_);
    padding_ = std::round(box.padding_.value_or(box.panel_ ? theme.panel_padding * theme.scale : 0));
    const Anchor usual = flow_ == Box::Flow::row     ? Anchor::left
                         : flow_ == Box::Flow::stack ? Anchor::center
                                                     : Anchor::top;
    place_ = anchor_point(box.align_.value_or(usual));

    const double gap = std::round(box.gap_.value_or(theme.gap * theme.scale));
    columns_.reset(gap);
    rows_.reset(gap);
    placed_ = 0;
    cells_.clear();
    for (const Widget* const child : ChildWidgets(box)) cells_.push_back({instance_of(*child)});
}

// Here and below, a cell stays empty if the game has taken the widget off its instance.
void BoxTable::measure_new_cells() {
    for (std::size_t at = columns_.demand_count(); at < cells_.size(); ++at) {
        Cell cell = at > 0 ? cells_[at - 1] : Cell{};
        cell.widget = cells_[at].widget;
        Tracks::Demand demand;
        if (const Widget* const child = WidgetAccess::find(cell.widget)) {
            demand = {WidgetAccess::width(*child), child->definition().fill_x,
                      child->definition().size.x == 0};
            cell.any_can_shrink |= WidgetAccess::can_shrink(*child);
            cell.any_may_take_input |= detail::may_take_input(*child);
        }
        cells_[at] = cell;
        columns_.add(column_of(at), demand);
    }
}

void BoxTable::keep_rows_of(std::size_t cell_count) {
    rows_.keep_demands(cell_count);
    placed_ = std::min(placed_, cell_count);
}

double BoxTable::fit_width(double width) {
    // A column's first cell has its number.
    if (const auto column = columns_.fit(width - 2 * padding_, flow_ != Box::Flow::row, place_.x))
        keep_rows_of(*column);
    for (std::size_t at = rows_.demand_count(); at < cells_.size(); ++at) {
        Tracks::Demand demand;
        if (const Widget* const child = WidgetAccess::find(cells_[at].widget)) {
            demand = {WidgetAccess::height(*child, width_of(*child, at)), child->definition().fill_y,
                      WidgetAccess::can_shrink(*child)};
        }
        rows_.add(row_of(at), demand);
    }
    return rows_.total_length() + 2 * padding_;
}

void BoxTable::place_children(Vec2 size) {
    fit_width(size.x);
    const bool has_one_row = flow_ == Box::Flow::row || flow_ == Box::Flow::stack;
    if (const auto row = rows_.fit(size.y - 2 * padding_, has_one_row, place_.y))
        placed_ = std::min(placed_, *row * column_count_);

    Scratch<std::pair<Instance, Rect>> due;
    for (std::size_t at = placed_; at < cells_.size(); ++at) {
        if (const Widget* const child = WidgetAccess::find(cells_[at].widget))
            due.emplace_back(cells_[at].widget, box_of(*child, at));
    }
    const std::uint64_t changes = changes_;
    for (const auto& [instance, box] : due) {
        if (Widget* const child = WidgetAccess::find(instance)) WidgetAccess::place(*child, box);
        if (changes_ != changes) return;  // its `arrange` has changed something, and so laid them all out
    }
    placed_ = rows_.demand_count();
}

double BoxTable::width_of(const Widget& child, std::size_t cell) const {
    const double room = columns_.length(column_of(cell));
    if (child.definition().fill_x) return room;
    if (child.definition().size.x > 0) return child.definition().size.x;
    return is_stretched(child) ? room : std::min(WidgetAccess::width(child), room);
}

Rect BoxTable::box_of(const Widget& child, std::size_t cell) const {
    const std::size_t column = column_of(cell), row = row_of(cell);
    const Vec2 corner = Vec2{columns_.start(column), rows_.start(row)} + padding_;
    const Vec2 room{columns_.length(column), rows_.length(row)};
    const double width = width_of(child, cell);
    Vec2 own{width, WidgetAccess::height(child, width)};
    const bool stretches =
        child.definition().fill_y || (is_stretched(child) && child.definition().size.y == 0);
    if (stretches || (own.y > room.y && WidgetAccess::can_shrink(child))) own.y = room.y;
    return box_within({corner, corner + room}, own,
                      child.definition().anchor ? anchor_point(*child.definition().anchor) : place_);
}

}  // namespace strata::detail
