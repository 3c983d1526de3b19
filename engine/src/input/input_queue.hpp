#pragma once

#include <strata/function_ref.hpp>
#include <strata/input_snapshot.hpp>

namespace strata::detail {

// Gathers what the devices do into the snapshots of the coming ticks. Its arguments are already checked.
//
// Nearly always one snapshot is being gathered. What would hide something in it, such as a key's second
// press, begins another, so that ticks see everything once and in order.
class InputQueue {
public:
    // Past this many, events merge, so that input never trails a long stall by more than a moment.
    static constexpr std::size_t max_waiting = 8;

    InputQueue();

    // Moves on to the next tick's snapshot.
    void begin_tick();
    const InputSnapshot& current() const { return current_; }

    // A frame of a pause has passed. What has come and gone is forgotten, so that a single step sees only how
    // the buttons differ from the last tick's.
    void skip_frame();
    // The pause is over. Of all that happened in it, only the releases are news.
    void resume();

    bool text_entry() const { return text_entry_; }
    void set_text_entry(bool on);
    bool is_composing() const { return !waiting_[count_ - 1].composition.text.empty(); }
    const std::optional<Rect>& text_area() const { return text_area_; }
    void set_text_area(const Rect& area) { text_area_ = area; }

    // Not for a touch, nor for `any_pad`.
    void set(Control control, bool down);
    void repeat(Key key);
    void type(std::string_view text);
    void compose(const Composition& composition);
    void move_pointer(Vec2 position);
    void scroll(Vec2 notches);
    void touch(std::int64_t id, Vec2 position);
    void lift(std::int64_t id);
    void move_axis(std::size_t pad, PadAxis axis, double value);
    // The gamepad buttons that `feed` puts down are held, but were pressed while nobody was listening.
    void catch_up_with_pads(FunctionRef<void()> feed);
    void set_connected(std::size_t pad, bool connected);
    void drive(std::string_view action, double value);
    void resize_screen(Vec2 size) { newest().screen = size; }
    bool is_resizing() const { return waiting_[0].screen != current_.screen; }
    void name_key(Key key, std::string_view name);
    void release_all();
    void inject(const InputSnapshot& snapshot);

private:
    InputSnapshot& newest() { return waiting_[count_ - 1]; }
    void begin_another();
    void keep_only_what_is_held();
    void copy(const InputSnapshot& from, InputSnapshot& to);
    void clear_events(InputSnapshot& snapshot);
    void resize(std::vector<DrivenAction>& actions, std::size_t count);
    DrivenAction& driven(std::string_view name);
    bool breaks_typing_order(Key key);

    template <class Set> void move_button(Set& buttons, Control button, bool down);
    void set_key(Key key, bool down);
    void set_mouse_button(MouseButton button, bool down);
    void set_pad_button(std::size_t pad, PadButton button, bool down);
    void release_pad(std::size_t pad);

    InputSnapshot current_;
    std::array<InputSnapshot, max_waiting> waiting_;
    std::size_t count_ = 1;

    std::vector<std::string> spare_names_;  // of driven actions that have ended, for their memory

    InputSnapshot injected_;
    bool next_is_injected_ = false;
    bool current_is_injected_ = false;

    Vec2 pointer_{};        // the latest; a snapshot with a click keeps the place of the click
    Vec2 partial_notch_{};  // what a smooth wheel has turned towards its next tap
    bool catching_up_ = false;
    bool text_entry_ = false;
    std::optional<Rect> text_area_;
};

}  // namespace strata::detail
