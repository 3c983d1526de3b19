/// @file
/// The widgets with which the player sets a value, which `on_changed` reports.
///
/// Each is made by an `add_` function, which returns its instance, and is then reached with `get`, as in
/// `music.get<Slider>().set_value(0.5)`. A value out of range throws `invalid_argument`.
#pragma once

#include <strata/containers.hpp>
#include <strata/input_snapshot.hpp>
#include <strata/plain_widgets.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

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

/// @name Adding value widgets
/// Each returns the new instance. A caption may be empty.
/// @{

/// Adds a Toggle.
Instance add_toggle(const WidgetParent& parent, const Phrase& caption, bool on = false,
                    const WidgetDef& def = {});
/// Adds a Slider.
Instance add_slider(const WidgetParent& parent, const Phrase& caption, const SliderDef& slider = {},
                    const WidgetDef& def = {});
/// Adds a Choice.
Instance add_choice(const WidgetParent& parent, const Phrase& caption, std::vector<Phrase> options,
                    int chosen = 0, const WidgetDef& def = {});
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
