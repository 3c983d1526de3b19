// A layout's widgets as the player works them: the focus, the pointer, what is being carried, and the events.
//
// Widgets only post events, and all are delivered after the input has been read, so no callback of a game's
// runs while the widgets are in the middle of something.
#pragma once

#include "ui/widget_tree.hpp"

#include <strata/event.hpp>
#include <strata/input.hpp>

#include <ranges>

namespace strata::detail {

inline constexpr std::string_view interface_layer = "interface";

class Interface {
public:
    explicit Interface(Layout layout);

    static Interface& of(Layout layout) { return layout.state<Interface>(); }
    static Interface& of(const Widget& widget) { return of(instance_of(widget).layout()); }

    // Lays out what is around a widget that has changed, and sees to the focus.
    void update(Widget& widget, bool is_new = false);
    // For a new theme, language or screen.
    void rearrange_all();
    // Puts the modal box that shows in front of all else on its layer.
    void raise_modal() const;
    WidgetState state_of(const Widget& widget) const;
    // The widget goes at once, and is destroyed after its events have been delivered.
    void close(Instance widget);
    void fields(Archive& archive);

    // The focus (focus.cpp)
    Instance focus() const { return focus_; }
    // Nothing happens unless it can have it.
    void give_focus(Widget& widget, Device device);
    Device device() const { return device_; }

    // Tooltips (tooltips.cpp). This shows another text in place of a widget's own, at once.
    void show_note(const Widget& widget, const Phrase& text);

    Event<> pressed, changed, back;
    Event<Instance> dropped;
    std::uint64_t widgets_made = 0;

private:
    // A mouse button or a finger that went down on a widget.
    struct Grip {
        enum class Use : std::uint8_t { pressing, dragging, scrolling, carrying, nothing };
        void fields(Archive& archive);

        Instance widget{};
        std::optional<std::int64_t> finger{};
        Vec2 start{}, point{};  // on the screen
        Use use = Use::pressing;
    };

    void tick();
    void raise_layer();
    void deliver();
    void play(std::function<void()> ThemeSounds::* sound) const;
    // Those that show and that no modal box blocks, front to back.
    void list_roots(std::vector<Widget*>& roots) const;
    Widget* modal() const;

    // focus.cpp
    bool can_focus(const Widget& widget) const;
    void set_focus(Widget* widget, Device device);
    void mend_focus(Widget* changed_root);
    void list_focusable(Widget& within, std::vector<Widget*>& found) const;
    Widget* neighbour(Widget& from, glm::ivec2 way, bool wraps) const;
    void read_keys(const Input& input);
    void read_direction(const Input& input, const MenuControls& controls);
    void steer(glm::ivec2 way, bool is_repeat);
    void read_pages(const Input& input, const MenuControls& controls);
    void go_to_next(bool backwards);
    void accept();
    bool go_back();

    // pointer.cpp
    Widget* widget_at(Vec2 point) const;
    void read_pointers(const Input& input);
    void hover(Vec2 point);
    bool begin_grip(Vec2 point, std::optional<std::int64_t> finger);
    void move_grip(Grip& grip, Vec2 point);
    void choose_use(Grip& grip, Widget& widget);
    void end_grip(const Grip& grip);
    void glide();

    // carrying.cpp
    void pick_up(Widget& widget);
    void carry_to(Vec2 point, Widget* over);
    void put_down(bool drops);

    // tooltips.cpp
    void rest_on(Widget* widget);
    void step_tooltip();

    Layout layout_;
    double step_;
    std::size_t layers_seen_ = 0;
    Device device_ = Device::keyboard;  // the one that was used last

    Instance focus_;
    std::vector<Instance> earlier_focus_;  // the latest last
    std::vector<Instance> modals_;         // the same
    bool is_accepting_ = false;
    bool keeps_accept_key_ = false;  // from the game, even once the menu that it closed has gone
    glm::ivec2 held_way_{};
    double until_repeat_ = 0;

    std::optional<Vec2> mouse_;
    Instance hovered_;
    std::optional<Grip> grip_;
    Instance gliding_;
    double glide_speed_ = 0;  // in pixels a tick

    Instance carried_, ghost_, target_;

    Instance rested_on_, tooltip_;
    double until_tooltip_ = 0;

    std::vector<Instance> closing_;
    // It is not saved, since a save may come from another theme, language or screen. Hooks tell of later
    // changes.
    bool is_arranged_ = false;
};

// Text entry stays on for as long as this is called in every tick.
void keep_text_entry(Engine& engine);

// Of the kinds that only this folder knows.
void register_dialog_saving(Engine& engine);
void register_keyboard_saving(Engine& engine);
void register_ghost_saving(Engine& engine);

// Opens a keyboard on the screen for a text field.
void open_keyboard(Instance field);

}  // namespace strata::detail
