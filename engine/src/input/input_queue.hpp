#pragma once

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

    // Moves on to the next tick's snapshot.
    void begin_tick();
    const InputSnapshot& current() const { return current_; }

    bool text_entry() const { return text_entry_; }
    void set_text_entry(bool on) { text_entry_ = on; }

    // Not for a touch, nor for `any_pad`.
    void set(Control control, bool down);
    void repeat(Key key);
    void type(std::string_view text);
    void move_pointer(Vec2 position);
    void scroll(Vec2 notches);
    void touch(std::int64_t id, Vec2 position);
    void lift(std::int64_t id);
    void move_axis(std::size_t pad, PadAxis axis, double value);
    void set_connected(std::size_t pad, bool connected);
    void drive(std::string_view action, double value);
    void release_all();
    void inject(const InputSnapshot& snapshot);

private:
    InputSnapshot& newest() { return waiting_[count_ - 1]; }
    void begin_another();
    void copy(const InputSnapshot& from, InputSnapshot& to);
    void clear_events(InputSnapshot& snapshot);
    void resize(std::vector<DrivenAction>& actions, std::size_t count);
    DrivenAction& driven(std::string_view name);
    bool breaks_typing_order(Key key);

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
    bool text_entry_ = false;
};

}  // namespace strata::detail
