// Columns, rows, grids and stacks are all tables: of one column, one row, several of each, or one cell.
#include "base/check.hpp"
#include "ui/widget_tree.hpp"

#include <strata/archive.hpp>

namespace strata {

using namespace detail;

namespace {

// A column or a row of a table.
struct Track {
    double length = 0, start = 0;
    bool grows = false, shrinks = true;
};

double total_length(std::span<const Track> tracks, double gap) {
    double total = tracks.empty() ? 0 : -gap;
    for (const Track& track : tracks) total += track.length + gap;
    return total;
}

// Shares out what there is to spare, or takes what is lacking, and lays them end to end on whole pixels.
void fit_tracks(std::span<Track> tracks, double room, double gap, bool always_grow, double place) {
    const double spare = room - total_length(tracks, gap);
    const bool any_grows = std::ranges::any_of(tracks, &Track::grows);
    const auto weight = [&](const Track& track) {
        return spare < 0                                 ? (track.shrinks ? track.length : 0)
               : (any_grows ? track.grows : always_grow) ? 1.0
                                                         : 0.0;
    };
    double weights = 0;
    for (const Track& track : tracks) weights += weight(track);
    double at = weights == 0 ? std::max(spare, 0.0) * place : 0;
    for (Track& track : tracks) {
        track.start = std::floor(at);
        at += std::max(track.length + (weights == 0 ? 0 : spare * weight(track) / weights), 0.0);
        track.length = std::floor(at + 1e-9) - track.start;
        at += gap;
    }
}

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

class Box::Table {
public:
    explicit Table(const Box& box) : box_(box), children_(box) {
        const Theme& theme = box.theme();
        gap_ = std::round(box.gap_.value_or(theme.gap * theme.scale));
        padding_ = std::round(box.padding_.value_or(box.panel_ ? theme.panel_padding * theme.scale : 0));
        const Anchor usual = box.flow_ == Flow::row     ? Anchor::left
                             : box.flow_ == Flow::stack ? Anchor::center
                                                        : Anchor::top;
        place_ = anchor_point(box.align_.value_or(usual));
        if (children_.empty()) return;
        columns_.resize(box.flow_ == Flow::row
                            ? children_.size()
                            : std::min(static_cast<std::size_t>(box.columns_), children_.size()));
        rows_.resize(row_of(children_.size() - 1) + 1);
        for (std::size_t at = 0; at < children_.size(); ++at) {
            const Widget& child = *children_[at];
            Track& column = columns_[at % columns_.size()];
            column.length = std::max(column.length, WidgetAccess::width(child));
            column.grows |= child.def().fill_x;
            column.shrinks &= child.def().size.x == 0 || columns_.size() == 1;
        }
    }

    double natural_width() const { return total_length(columns_, gap_) + 2 * padding_; }

    // Returns the height that it needs at that width.
    double fit_width(double width) {
        fit_tracks(columns_, width - 2 * padding_, gap_, box_.flow_ != Flow::row, place_.x);
        for (std::size_t at = 0; at < children_.size(); ++at) {
            const Widget& child = *children_[at];
            Track& row = rows_[row_of(at)];
            row.length = std::max(row.length, WidgetAccess::height(child, width_of(at)));
            row.grows |= child.def().fill_y;
            row.shrinks &= WidgetAccess::can_shrink(child) || rows_.size() == 1;
        }
        return total_length(rows_, gap_) + 2 * padding_;
    }

    void place_children(Vec2 size) {
        fit_width(size.x);
        fit_tracks(rows_, size.y - 2 * padding_, gap_, box_.flow_ == Flow::row || box_.flow_ == Flow::stack,
                   place_.y);
        for (std::size_t at = 0; at < children_.size(); ++at) {
            Widget& child = *children_[at];
            const Track &column = columns_[at % columns_.size()], &row = rows_[row_of(at)];
            const Vec2 corner = Vec2{column.start, row.start} + padding_;
            Vec2 own{width_of(at), WidgetAccess::height(child, width_of(at))};
            const bool stretches = child.def().fill_y || (is_stretched(child) && child.def().size.y == 0);
            if (stretches || (own.y > row.length && WidgetAccess::can_shrink(child))) own.y = row.length;
            const Vec2 place = child.def().anchor ? anchor_point(*child.def().anchor) : place_;
            WidgetAccess::place(child,
                                box_within({corner, corner + Vec2{column.length, row.length}}, own, place));
        }
    }

private:
    std::size_t row_of(std::size_t child) const {
        return box_.flow_ == Flow::stack ? 0 : child / columns_.size();
    }
    bool is_stretched(const Widget& child) const { return !child.def().anchor && box_.flow_ != Flow::stack; }

    double width_of(std::size_t at) const {
        const Widget& child = *children_[at];
        const double cell = columns_[at % columns_.size()].length;
        if (child.def().fill_x) return cell;
        if (child.def().size.x > 0) return child.def().size.x;
        return is_stretched(child) ? cell : std::min(WidgetAccess::width(child), cell);
    }

    const Box& box_;
    ChildWidgets children_;
    Scratch<Track> columns_, rows_;
    double gap_, padding_;
    Vec2 place_;
};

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
    Table table(*this);
    const double natural_width = table.natural_width();
    return {natural_width, width > 0 ? table.fit_width(width) : 0};
}

bool Box::can_shrink() const {
    return std::ranges::any_of(ChildWidgets(*this),
                               [](const Widget* child) { return WidgetAccess::can_shrink(*child); });
}

void Box::arrange() {
    Table(*this).place_children(instance().size());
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
