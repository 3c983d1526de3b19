/// @file
/// Widgets that lay out other widgets.
#pragma once

#include <strata/widget.hpp>

#include <memory>

namespace STRATA_ONE_PER_PROGRAM strata {

namespace detail {
class BoxTable;
}

/// Options for a box. Lengths are in pixels. The first six are as in WidgetDef.
struct BoxDef {
    std::string name{};               ///< See WidgetDef.
    std::optional<Anchor> anchor{};   ///< See WidgetDef.
    Vec2 offset{};                    ///< See WidgetDef.
    Vec2 size{};                      ///< See WidgetDef.
    bool fill_x = false;              ///< See WidgetDef.
    bool fill_y = false;              ///< See WidgetDef.
    std::optional<double> gap{};      ///< Between its widgets. Unset: the theme's.
    std::optional<double> padding{};  ///< Around them. Unset: the theme's on a panel, and otherwise none.
    /// Where they lie if there is room to spare. Unset: at the start, and in the middle across that.
    std::optional<Anchor> align{};
    bool panel = false;  ///< Draws the theme's panel behind them.
    /// Dims what is behind it, and takes all input while it shows. It counts only for a box that is in no
    /// other.
    bool modal = false;
    bool focusable = true;     ///< False for a HUD: its widgets then leave keys and gamepads to the game.
    bool drop_target = false;  ///< See WidgetDef.
};

/// A column, a row, a grid or a stack. A hidden widget takes no room in it.
class Box : public Widget {
public:
    /// How it lays out its widgets.
    enum class Flow : std::uint8_t { column, row, grid, stack };

    /// It takes from `def` what a WidgetDef does not have. Throws `invalid_argument` for a negative length,
    /// and for a grid of no columns.
    explicit Box(Flow flow = Flow::column, const BoxDef& def = {}, int columns = 1);

    /// See BoxDef.
    bool modal() const { return modal_; }
    /// See BoxDef.
    bool focusable() const { return focusable_; }

    Rect bounds(Vec2 size) const override;

protected:
    /// Lists it for saving.
    void fields(Archive& archive);
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;
    bool can_shrink() const override;
    void arrange() override;
    bool blocks_pointer() const override { return panel_; }

private:
    friend class Archive;
    friend class detail::BoxTable;

    void check() const;

    Flow flow_;
    int columns_;
    std::optional<double> gap_, padding_;
    std::optional<Anchor> align_;
    bool panel_, modal_, focusable_;
    mutable std::shared_ptr<detail::BoxTable> table_;
};

/// What a ScrollBox and a List share: content that is higher than they are, and a bar beside it.
class ScrollingWidget : public Widget {
public:
    /// How many pixels of its content lie above it. Setting it keeps it within the content.
    double scroll() const { return scroll_; }
    void set_scroll(double pixels);
    /// Whether it has more content than shows.
    bool overflows() const;
    /// Scrolls as little as it takes to show its content from `top` to `bottom`.
    void scroll_into_view(double top, double bottom);

protected:
    /// Lists it for saving.
    void fields(Archive& archive);
    /// In pixels.
    virtual double content_height() const = 0;
    /// The width that the bar takes from the content.
    double bar_width() const;
    /// Draws the bar, if there is more content than shows.
    void paint_bar(Canvas& canvas, const Rect& box) const;
    /// Whether a point is on the bar.
    bool is_on_bar(Vec2 point) const;

    bool can_shrink() const override { return true; }
    void arrange() override;
    bool blocks_pointer() const override { return true; }
    void click(Vec2 point, Device device) override;
    bool takes_drag(Vec2 start, Vec2 /*way*/) const override { return is_on_bar(start); }
    void drag(Vec2 start, Vec2 point) override;
    bool scroll_by(double pixels) override;

private:
    double thumb_height(double height) const;

    double scroll_ = 0;
};

/// Shows a part of the one box inside it. See `add_scroll_column`.
class ScrollBox : public ScrollingWidget {
protected:
    double content_height() const override;
    void paint(Canvas& canvas, const Rect& box) const override { paint_bar(canvas, box); }
    Vec2 natural_size(double width) const override;
    void arrange() override;
    /// It takes the focus itself if that is the only way for keys to scroll it.
    bool is_interactive() const override;
    bool steer(glm::ivec2 way) override;
    bool turn_pages(int pages) override;

private:
    friend class Archive;
};

/// @name Adding boxes
/// They throw as Box and Widget::set_definition do.
/// @{

/// Widgets from top to bottom, all as wide as the widest.
Instance add_column(const WidgetParent& parent, const BoxDef& def = {});
/// Widgets from left to right, all as high as the highest.
Instance add_row(const WidgetParent& parent, const BoxDef& def = {});
/// Widgets in rows of so many columns.
Instance add_grid(const WidgetParent& parent, int columns, const BoxDef& def = {});
/// Widgets over each other, each at its anchor.
Instance add_stack(const WidgetParent& parent, const BoxDef& def = {});
/// A column that scrolls when it is higher than its `size`, or than there is room for. This returns the
/// column, whose parent is the ScrollBox and has the place, the size and the name.
Instance add_scroll_column(const WidgetParent& parent, const BoxDef& def = {});

/// @}

/// Options for `open_dialog`.
struct DialogDef {
    std::string name{};                     ///< See WidgetDef.
    Phrase title{};                         ///< It may be empty.
    Phrase text{};                          ///< It may be empty.
    std::vector<Phrase> answers{tr("OK")};  ///< A button for each. Going back gives the last.
    std::size_t first_focused = 0;          ///< The answer that has the focus at first.
};

/// Opens a modal panel in the middle of the screen. When the player answers, `on_changed` gives the answer's
/// index, and the panel is then destroyed. Throws `invalid_argument` for no answers, and a `first_focused`
/// that is none.
Instance open_dialog(const WidgetParent& parent, const DialogDef& def);

}  // namespace STRATA_ONE_PER_PROGRAM strata
