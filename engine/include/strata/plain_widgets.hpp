/// @file
/// The widgets that the player reads or presses: labels, pictures, buttons and bars.
///
/// Each is made by an `add_` function, which returns its instance, and is then reached with `get`, as in
/// `health.get<ProgressBar>().set_value(0.5)`. A value out of range throws `invalid_argument`.
#pragma once

#include <strata/detail/caption.hpp>
#include <strata/widget.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

/// A widget that has a text.
class CaptionedWidget : public Widget {
public:
    /// What it says.
    const Phrase& caption() const { return caption_.phrase(); }
    void set_caption(const Phrase& caption);

protected:
    /// With that text.
    explicit CaptionedWidget(Phrase caption) : caption_(std::move(caption)) {}
    /// Lists it for saving.
    void fields(Archive& archive);
    /// The size of a row that has the caption on its left, and so many units for a value on its right.
    Vec2 row_size(double value_width) const;
    /// Draws such a row, and returns the box for the value. With no caption, that is all but the padding.
    Rect paint_row(Canvas& canvas, const Rect& box, double value_width) const;
    /// Where the value of such a row is.
    Rect value_box(const Rect& box, double value_width) const;

    detail::Caption caption_;  ///< The text.
};

/// Options for `add_label`.
struct LabelDef {
    double scale = 1;              ///< A factor on the theme's size of text. Positive.
    std::optional<Color> color{};  ///< Unset: the theme's.
    Align align = Align::center;   ///< Across its box.
    bool markup = false;           ///< Reads markup in a phrase from `tr`. Its arguments stay plain text.
    /// Characters a second at which what it is made with, or told to `say`, appears. Zero: all at once.
    double reveal_speed = 0;
    bool panel = false;  ///< Draws the theme's panel behind it.
};

/// Text, which wraps to the room that it is given.
class Label : public CaptionedWidget {
public:
    /// As `add_label` takes them.
    explicit Label(Phrase caption = {}, const LabelDef& def = {});

    /// Sets the caption, and starts to reveal it.
    void say(const Phrase& caption);
    /// Whether some of it is yet to appear. That goes on at any time scale, as all widgets do.
    bool revealing() const;
    /// Shows all of it now.
    void reveal_all() { reveal_start_.reset(); }

private:
    friend class Archive;

    void fields(Archive& archive);
    TextStyle style() const;
    std::size_t revealed() const;
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;

    LabelDef label_;
    std::optional<double> reveal_start_;
};

/// Shows its instance's image, as large as fits and in its own shape.
class PictureBox : public Widget {
private:
    friend class Archive;

    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;
};

/// Fires `on_pressed`. Its instance's image, if it has one, is an icon before the caption.
class Button : public CaptionedWidget {
public:
    /// With that text.
    explicit Button(Phrase caption = {}) : CaptionedWidget(std::move(caption)) {}

private:
    friend class Archive;

    Vec2 icon_size() const;
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;
    bool is_interactive() const override { return true; }
    void accept(Device /*device*/) override { report_press(); }
};

/// A bar that fills up.
class ProgressBar : public CaptionedWidget {
public:
    /// As `add_progress_bar` takes them.
    explicit ProgressBar(Phrase caption = {}, double value = 0);

    /// Clamped to [0, 1].
    double value() const { return value_; }
    void set_value(double value);
    /// Of the full part. Unset: the theme's accent.
    std::optional<Color> color() const { return color_; }
    void set_color(std::optional<Color> color) { color_ = color; }

private:
    friend class Archive;

    void fields(Archive& archive);
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;

    double value_ = 0;
    std::optional<Color> color_;
};

/// @name Adding plain widgets
/// Each returns the new instance. A caption may be empty.
/// @{

/// Adds a Label.
Instance add_label(const WidgetParent& parent, const Phrase& caption, const LabelDef& label = {},
                   const WidgetDef& def = {});
/// Adds a PictureBox. Each of the image's pixels takes a unit of the theme, unless it is given a size.
Instance add_picture(const WidgetParent& parent, const Image& image, const WidgetDef& def = {});
/// Adds a Button.
Instance add_button(const WidgetParent& parent, const Phrase& caption, const WidgetDef& def = {});
/// Adds a ProgressBar.
Instance add_progress_bar(const WidgetParent& parent, const Phrase& caption, double value = 0,
                          const WidgetDef& def = {});

/// @}

}  // namespace STRATA_ONE_PER_PROGRAM strata
