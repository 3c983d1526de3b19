/// @file
/// The kinds of widget that hold no others.
///
/// Each is made by an `add_` function, which returns its instance, and is then reached with `get`, as in
/// `music.get<Slider>().set_value(0.5)`. A value out of range throws `invalid_argument`.
#pragma once

#include <strata/containers.hpp>
#include <strata/detail/caption.hpp>
#include <strata/input_snapshot.hpp>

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
    double reveal_speed = 0;  ///< Unless it is zero, what it is made with, or told to `say`, appears at so
                              ///< many characters a second.
    bool panel = false;       ///< Draws the theme's panel behind it.
};

/// Text, which wraps to the room that it is given.
class Label : public CaptionedWidget {
public:
    /// As `add_label` takes them.
    explicit Label(Phrase caption = {}, const LabelDef& def = {});

    /// Sets the caption, and starts to reveal it.
    void say(const Phrase& caption);
    /// Whether some of it is yet to appear. That goes by the layout's time.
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

/// A switch. `on_changed` gives a `bool`.
class Toggle : public CaptionedWidget {
public:
    /// As `add_toggle` takes them.
    explicit Toggle(Phrase caption = {}, bool on = false) : CaptionedWidget(std::move(caption)), on_(on) {}

    /// Whether it is on.
    bool value() const { return on_; }
    void set_value(bool on) { on_ = on; }

private:
    friend class Archive;

    void fields(Archive& archive);
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;
    WidgetValue reported_value() const override { return WidgetValue(on_ ? 1 : 0); }
    bool is_interactive() const override { return true; }
    void accept(Device device) override;

    bool on_;
};

/// Options for `add_slider`.
struct SliderDef {
    double value = 0;  ///< It is kept between the two ends.
    double min = 0;    ///< At the left.
    double max = 1;    ///< At the right. Above `min`.
    double step =
        0;  ///< Between the values that the player can choose. Zero: any, and a key moves a twentieth.
};

/// A number between two ends. `on_changed` gives a `double`.
class Slider : public CaptionedWidget {
public:
    /// As `add_slider` takes them.
    explicit Slider(Phrase caption = {}, const SliderDef& def = {});

    /// Setting it keeps it between the two ends.
    double value() const { return slider_.value; }
    void set_value(double value);

private:
    friend class Archive;

    void fields(Archive& archive);
    void check();
    void choose(double value, double step);
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;
    WidgetValue reported_value() const override { return WidgetValue(slider_.value); }
    bool is_interactive() const override { return true; }
    void click(Vec2 point, Device device) override;
    bool steer(glm::ivec2 way) override;
    bool takes_drag(Vec2 start, Vec2 way) const override;
    void drag(Vec2 start, Vec2 point) override;

    SliderDef slider_;
};

/// One of several options, which the player leafs through. `on_changed` gives its index.
class Choice : public CaptionedWidget {
public:
    /// As `add_choice` takes them.
    explicit Choice(Phrase caption = {}, std::vector<Phrase> options = {Phrase()}, int chosen = 0);

    /// The index of the one that shows.
    int value() const { return chosen_; }
    void set_value(int chosen);
    /// There is at least one. Setting them shows the first, unless there is still one at the index.
    const std::vector<Phrase>& options() const { return options_; }
    void set_options(std::vector<Phrase> options);

private:
    friend class Archive;

    void fields(Archive& archive);
    double value_width() const;
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;
    WidgetValue reported_value() const override { return WidgetValue(chosen_); }
    bool is_interactive() const override { return true; }
    void accept(Device /*device*/) override { steer({1, 0}); }
    void click(Vec2 point, Device device) override;
    bool steer(glm::ivec2 way) override;

    std::vector<Phrase> options_;
    int chosen_ = 0;
    mutable detail::Caption shown_;
    mutable double widest_ = 0;  // in units, as it was last measured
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

/// Options for `add_text_field`.
struct TextFieldDef {
    std::string text{};           ///< What it starts with.
    Phrase placeholder{};         ///< Shown faintly while it is empty.
    std::size_t max_length = 32;  ///< In characters as a reader sees them. From 1 to 4,096.
};

/// One line that the player types. `on_changed` gives the text, and `on_pressed` fires when it is confirmed.
/// A gamepad gets a keyboard on the screen.
class TextField : public CaptionedWidget {
public:
    /// As `add_text_field` takes them.
    explicit TextField(Phrase caption = {}, const TextFieldDef& def = {});

    /// Valid UTF-8. Setting it drops control characters, and what is beyond the most that it takes.
    const std::string& value() const { return text_; }
    void set_value(std::string_view text);
    /// Whether it takes what is typed now.
    bool editing() const { return editing_; }

    /// @name Editing as the player does
    /// @{

    /// Puts text in place of the selection, or at the caret.
    void type(std::string_view text);
    /// Erases the selection, or the character before the caret.
    void backspace();
    /// Ends the editing, and fires `on_pressed`.
    void confirm();
    /// @}

private:
    friend class Archive;
    struct Line;

    void fields(Archive& archive);
    Line line(const Rect& box) const;
    bool replace_selection(std::string_view text);
    void move_caret(const Input& input);
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;
    WidgetValue reported_value() const override { return WidgetValue(text_); }
    bool is_interactive() const override { return true; }
    void focus_changed(bool has_it, Device device) override {
        editing_ = has_it && device == Device::keyboard;
    }
    void accept(Device device) override;
    void click(Vec2 point, Device device) override;
    bool takes_drag(Vec2 /*start*/, Vec2 way) const override { return std::abs(way.x) >= std::abs(way.y); }
    void drag(Vec2 start, Vec2 point) override;
    bool is_busy() const override { return editing_; }
    void step(const Input& input) override;

    std::string text_;
    detail::Caption placeholder_;
    std::size_t max_length_;
    std::size_t caret_ = 0, mark_ = 0;  // the selection lies between these bytes
    bool editing_ = false;
    Composition composition_;
    mutable Text shown_;
};

/// Shows an action's controls, and rebinds it to the next one that the player presses, as Input::rebind does.
/// `on_changed` gives the action's name. Escape, a touch or five seconds cancel.
class KeyBinder : public CaptionedWidget {
public:
    /// As `add_key_binder` takes them.
    explicit KeyBinder(Phrase caption = {}, std::string action = {})
        : CaptionedWidget(std::move(caption)), action_(std::move(action)) {}

    /// The one that it rebinds.
    const std::string& action() const { return action_; }
    /// Whether it waits for a control.
    bool listening() const { return seconds_left_ > 0; }
    /// The actions of the layout's other binders that share a control with this one's.
    std::vector<std::string> conflicts() const;

private:
    friend class Archive;

    void fields(Archive& archive);
    std::vector<Instance> rivals() const;
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;
    WidgetValue reported_value() const override { return WidgetValue(action_); }
    bool is_interactive() const override { return true; }
    void focus_changed(bool /*has_it*/, Device /*device*/) override { seconds_left_ = 0; }
    void accept(Device /*device*/) override { seconds_left_ = 5; }
    bool is_busy() const override { return listening(); }
    void step(const Input& input) override;

    std::string action_;
    double seconds_left_ = 0;
    mutable std::array<detail::Caption, 2> shown_;
};

/// Rows of text, of which one is selected. It costs only the rows that show, however many there are.
/// `on_changed` gives the index of the selected one, and `on_pressed` fires when that is clicked or accepted.
class List : public ScrollingWidget {
public:
    /// As `add_list` takes them.
    explicit List(std::vector<Phrase> rows = {}) : rows_(std::move(rows)) {}

    /// Setting them keeps the index of the selected one, as far as there are that many.
    const std::vector<Phrase>& rows() const { return rows_; }
    void set_rows(std::vector<Phrase> rows);
    /// The index of the selected row; -1 if there are none. Setting it scrolls that into view.
    int value() const { return rows_.empty() ? -1 : selected_; }
    void set_value(int selected);

private:
    friend class Archive;

    void fields(Archive& archive);
    void select(int row);
    double content_height() const override;
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double width) const override;
    WidgetValue reported_value() const override { return WidgetValue(value()); }
    bool is_interactive() const override { return true; }
    void accept(Device device) override;
    void click(Vec2 point, Device device) override;
    bool steer(glm::ivec2 way) override { return go_down(way.y); }
    bool turn_pages(int pages) override;
    bool go_down(double rows);

    std::vector<Phrase> rows_;
    int selected_ = 0;
    mutable std::vector<detail::Caption> shown_;  // a ring, by row
};

/// @name Adding widgets
/// Each returns the new instance. A caption may be empty.
/// @{

/// Adds a Label.
Instance add_label(const WidgetParent& parent, const Phrase& caption, const LabelDef& label = {},
                   const WidgetDef& def = {});
/// Adds a PictureBox. Each of the image's pixels takes a unit of the theme, unless it is given a size.
Instance add_picture(const WidgetParent& parent, const Image& image, const WidgetDef& def = {});
/// Adds a Button.
Instance add_button(const WidgetParent& parent, const Phrase& caption, const WidgetDef& def = {});
/// Adds a Toggle.
Instance add_toggle(const WidgetParent& parent, const Phrase& caption, bool on = false,
                    const WidgetDef& def = {});
/// Adds a Slider.
Instance add_slider(const WidgetParent& parent, const Phrase& caption, const SliderDef& slider = {},
                    const WidgetDef& def = {});
/// Adds a Choice.
Instance add_choice(const WidgetParent& parent, const Phrase& caption, std::vector<Phrase> options,
                    int chosen = 0, const WidgetDef& def = {});
/// Adds a ProgressBar.
Instance add_progress_bar(const WidgetParent& parent, const Phrase& caption, double value = 0,
                          const WidgetDef& def = {});
/// Adds a TextField.
Instance add_text_field(const WidgetParent& parent, const Phrase& caption, const TextFieldDef& field = {},
                        const WidgetDef& def = {});
/// Adds a KeyBinder. Throws `not_found` for an action that is not defined.
Instance add_key_binder(const WidgetParent& parent, const Phrase& caption, std::string_view action,
                        const WidgetDef& def = {});
/// Adds a List. It shows six rows, unless it is given a size.
Instance add_list(const WidgetParent& parent, std::vector<Phrase> rows, const WidgetDef& def = {});

/// @}

}  // namespace STRATA_ONE_PER_PROGRAM strata
