// Columns, rows, grids and stacks are all tables: of one column, one row, several of each, or one cell.
#pragma once

#include "ui/tracks.hpp"
#include "ui/widget_tree.hpp"

namespace strata::detail {

// A box keeps its table for the rest of a tick. A new widget, or a change to the last, then costs only the
// widgets that it moves or resizes. Any other change starts the table afresh.
class BoxTable {
public:
    // Up to date. It is shared, since a game's `arrange` may take away the box that is being laid out.
    static std::shared_ptr<BoxTable> of(const Box& box);
    // These two do nothing unless the widget is a box.
    static void forget(const Widget& box);
    static void note_change(const Widget& box, Instance child, bool is_new);

    double natural_width() { return columns_.total_length() + 2 * padding_; }
    // Returns the height that it needs at that width.
    double fit_width(double width);
    void place_children(Vec2 size);

    bool can_shrink() const { return !cells_.empty() && cells_.back().any_can_shrink; }
    // False if nothing in it takes input, at whatever size.
    bool may_take_input() const { return !cells_.empty() && cells_.back().any_may_take_input; }

private:
    // The flags are for its widget and those before it.
    struct Cell {
        Instance widget;
        bool any_can_shrink = false, any_may_take_input = false;
    };
    // A widget that is destroyed is gone at once, but its box hears of that only later.
    struct Age {
        std::uint64_t tick = 0, widgets_destroyed = 0;

        bool operator==(const Age&) const = default;
    };

    static BoxTable* kept_by(const Widget& box);
    static Age age_of(Layout layout);
    void start(const Box& box);
    void measure_new_cells();
    void keep_rows_of(std::size_t cell_count);

    std::size_t column_of(std::size_t cell) const { return cell % column_count_; }
    std::size_t row_of(std::size_t cell) const {
        return flow_ == Box::Flow::stack ? 0 : cell / column_count_;
    }
    bool is_stretched(const Widget& child) const {
        return !child.definition().anchor && flow_ != Box::Flow::stack;
    }
    double width_of(const Widget& child, std::size_t cell) const;
    Rect box_of(const Widget& child, std::size_t cell) const;

    Instance owner_;  // a copy of a box must not use the original's
    std::optional<Age> age_;
    Box::Flow flow_ = Box::Flow::column;
    std::size_t column_count_ = 1;
    double padding_ = 0;
    Vec2 place_{};

    std::vector<Cell> cells_;
    Tracks columns_, rows_;
    std::size_t placed_ = 0;  // how many widgets are where they belong
    std::uint64_t changes_ = 0;
};

}  // namespace strata::detail
