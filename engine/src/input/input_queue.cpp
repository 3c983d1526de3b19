#include "input/input_queue.hpp"

#include "base/utf8.hpp"
#include "input/controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace strata::detail {
namespace {

// The keys whose order among each other and among the letters decides what a text field holds.
constexpr Key editing_keys[] = {Key::backspace, Key::del, Key::enter, Key::keypad_enter, Key::tab, Key::left,
                                Key::right,     Key::up,  Key::down,  Key::home,         Key::end};

// Whether a button has already made this move.
template <class Set, class Button> bool has_moved(const Set& buttons, Button button, bool down) {
    return (down ? buttons.pressed : buttons.released).contains(button);
}

template <class Set, class Button> void move_button(Set& buttons, Button button, bool down) {
    buttons.held.bits.set(static_cast<std::size_t>(button), down);
    (down ? buttons.pressed : buttons.released).insert(button);
}

template <class Set> void clear_moves(Set& buttons) {
    buttons.pressed = buttons.released = {};
}

bool has_click(const InputSnapshot& snapshot) {
    auto moved = snapshot.mouse.pressed.bits | snapshot.mouse.released.bits;
    moved <<= moved.size() - static_cast<std::size_t>(MouseButton::wheel_left);  // drops the wheel
    return moved.any();
}

Touch* find_touch(InputSnapshot& snapshot, std::int64_t id) {
    const auto found = std::ranges::find(snapshot.touches, id, &Touch::id);
    return found == snapshot.touches.end() ? nullptr : &*found;
}

// Gives `now` the presses and releases that lead to it from a snapshot that it does not follow from.
void bridge(const InputSnapshot& before, InputSnapshot& now) {
    const auto bridge_buttons = [](const auto& from, auto& to) {
        to.pressed.bits |= to.held.bits & ~from.held.bits;
        to.released.bits = (to.released.bits & to.pressed.bits) | (from.held.bits & ~to.held.bits);
    };
    const auto bridge_list = [](const auto& from, auto& to, auto identity) {
        for (auto& item : to) {
            const auto old = std::ranges::find(from, item.*identity, identity);
            if (item.held && (old == from.end() || !old->held)) item.pressed = true;
        }
        for (const auto& old : from) {
            if (!old.held) continue;
            auto item = std::ranges::find(to, old.*identity, identity);
            if (item == to.end()) {
                item = to.insert(item, old);
                item->held = item->pressed = false;
                if constexpr (requires { item->value; }) item->value = 0;
            }
            if (!item->held) item->released = true;
        }
    };
    bridge_buttons(before.keys, now.keys);
    bridge_buttons(before.mouse, now.mouse);
    for (std::size_t pad = 0; pad < max_pads; ++pad) {
        bridge_buttons(before.pads[pad].buttons, now.pads[pad].buttons);
    }
    bridge_list(before.touches, now.touches, &Touch::id);
    bridge_list(before.driven, now.driven, &DrivenAction::name);
}

}  // namespace

void InputQueue::begin_tick() {
    const bool was_injected = std::exchange(current_is_injected_, std::exchange(next_is_injected_, false));
    if (current_is_injected_) {
        copy(injected_, current_);
    } else if (was_injected) {
        std::swap(current_, injected_);
        copy(waiting_[0], current_);
        bridge(injected_, current_);
    } else {
        copy(waiting_[0], current_);
    }

    if (count_ == 1) return clear_events(waiting_[0]);
    std::rotate(waiting_.data(), waiting_.data() + 1, waiting_.data() + count_);
    --count_;
}

void InputQueue::inject(const InputSnapshot& snapshot) {
    copy(snapshot, injected_);
    next_is_injected_ = true;
}

void InputQueue::begin_another() {
    if (count_ == max_waiting) return;
    copy(newest(), waiting_[count_]);
    clear_events(waiting_[count_++]);
}

void InputQueue::copy(const InputSnapshot& from, InputSnapshot& to) {
    resize(to.driven, from.driven.size());
    to = from;
}

// Actions come and go all the time, so the memory of their names is handed on.
void InputQueue::resize(std::vector<DrivenAction>& actions, std::size_t count) {
    for (; actions.size() > count; actions.pop_back()) spare_names_.push_back(std::move(actions.back().name));
    for (; actions.size() < count && !spare_names_.empty(); spare_names_.pop_back())
        actions.push_back({.name = std::move(spare_names_.back())});
    actions.resize(count);
}

DrivenAction& InputQueue::driven(std::string_view name) {
    std::vector<DrivenAction>& actions = newest().driven;
    const auto found = std::ranges::find(actions, name, &DrivenAction::name);
    if (found != actions.end()) return *found;
    resize(actions, actions.size() + 1);
    actions.back().name = name;
    return actions.back();
}

void InputQueue::clear_events(InputSnapshot& snapshot) {
    clear_moves(snapshot.keys);
    clear_moves(snapshot.mouse);
    for (PadState& pad : snapshot.pads) clear_moves(pad.buttons);
    snapshot.repeated = {};
    snapshot.text.clear();
    snapshot.pointer = pointer_;
    snapshot.wheel = {};
    std::erase_if(snapshot.touches, [](const Touch& touch) { return !touch.held; });
    for (Touch& touch : snapshot.touches) touch.pressed = touch.released = false;
    std::size_t kept = 0;
    for (DrivenAction& action : snapshot.driven) {
        action.pressed = action.released = false;
        if (action.value != 0) std::swap(snapshot.driven[kept++], action);
    }
    resize(snapshot.driven, kept);
}

void InputQueue::set(Control control, bool down) {
    if (control.device == Device::keyboard) return set_key(static_cast<Key>(control.code), down);
    if (control.device == Device::mouse)
        return set_mouse_button(static_cast<MouseButton>(control.code), down);

    const auto pad = static_cast<std::size_t>(control.pad);
    newest().pads[pad].connected |= down;
    const HalfAxis* half = half_axis(control);
    if (half == nullptr) return set_pad_button(pad, static_cast<PadButton>(control.code), down);
    if (down || half->travel(newest().pads[pad].axes) > 0) move_axis(pad, half->axis, down ? half->sign : 0);
}

// During text entry a snapshot has at most one editing key, which comes before its text.
bool InputQueue::breaks_typing_order(Key key) {
    if (!text_entry_ || std::ranges::count(editing_keys, key) == 0) return false;
    const InputSnapshot& snapshot = newest();
    return !snapshot.text.empty() || std::ranges::any_of(editing_keys, [&](Key other) {
        return snapshot.keys.pressed.contains(other) || snapshot.repeated.contains(other);
    });
}

void InputQueue::set_key(Key key, bool down) {
    if (newest().keys.held.contains(key) == down) return;
    if (has_moved(newest().keys, key, down) || (down && breaks_typing_order(key))) begin_another();
    move_button(newest().keys, key, down);
}

void InputQueue::repeat(Key key) {
    if (!newest().keys.held.contains(key)) return;
    if (breaks_typing_order(key)) begin_another();
    newest().repeated.insert(key);
}

void InputQueue::type(std::string_view text) {
    if (text_entry_) append_valid_utf8(newest().text, text);
}

void InputQueue::set_mouse_button(MouseButton button, bool down) {
    if (newest().mouse.held.contains(button) == down) return;
    if (has_moved(newest().mouse, button, down) || newest().pointer != pointer_) begin_another();
    newest().pointer = pointer_;
    move_button(newest().mouse, button, down);
}

void InputQueue::move_pointer(Vec2 position) {
    pointer_ = position;
    if (!has_click(newest())) newest().pointer = position;
}

void InputQueue::scroll(Vec2 notches) {
    InputSnapshot& snapshot = newest();
    snapshot.wheel += notches;
    // A spun wheel makes many notches a tick. They merge into one tap rather than hold all else up.
    const auto turn = [&](double& partial, double amount, MouseButton negative, MouseButton positive) {
        partial = partial * amount < 0 ? amount : partial + amount;
        if (std::abs(partial) < 1) return;
        move_button(snapshot.mouse, partial < 0 ? negative : positive, true);
        move_button(snapshot.mouse, partial < 0 ? negative : positive, false);
        partial -= std::trunc(partial);
    };
    turn(partial_notch_.x, notches.x, MouseButton::wheel_left, MouseButton::wheel_right);
    turn(partial_notch_.y, notches.y, MouseButton::wheel_down, MouseButton::wheel_up);
}

void InputQueue::touch(std::int64_t id, Vec2 position) {
    if (const Touch* lifted = find_touch(newest(), id); lifted != nullptr && !lifted->held) begin_another();
    Touch* finger = find_touch(newest(), id);
    if (finger == nullptr) finger = &newest().touches.emplace_back(Touch{.id = id});
    finger->position = position;
    if (!std::exchange(finger->held, true)) finger->pressed = true;
}

void InputQueue::lift(std::int64_t id) {
    Touch* finger = find_touch(newest(), id);
    if (finger != nullptr && std::exchange(finger->held, false)) finger->released = true;
}

void InputQueue::set_pad_button(std::size_t pad, PadButton button, bool down) {
    if (newest().pads[pad].buttons.held.contains(button) == down) return;
    if (has_moved(newest().pads[pad].buttons, button, down)) begin_another();
    move_button(newest().pads[pad].buttons, button, down);
}

void InputQueue::move_axis(std::size_t pad, PadAxis axis, double value) {
    for (const HalfAxis& half : half_axes) {
        if (half.axis != axis) continue;
        const bool was_down = newest().pads[pad].buttons.held.contains(half.button);
        set_pad_button(pad, half.button, value * half.sign >= (was_down ? release_travel : press_travel));
    }
    newest().pads[pad].axes[static_cast<std::size_t>(axis)] = value;
    newest().pads[pad].connected = true;
}

void InputQueue::set_connected(std::size_t pad, bool connected) {
    if (!connected) release_pad(pad);
    newest().pads[pad].connected = connected;
}

void InputQueue::drive(std::string_view action, double value) {
    if (value == 0 && std::ranges::count(newest().driven, action, &DrivenAction::name) == 0) return;
    const bool down = value >= press_travel;
    const DrivenAction& before = driven(action);
    if (before.held != down && (down ? before.pressed : before.released)) begin_another();
    DrivenAction& state = driven(action);
    state.value = value;
    if (std::exchange(state.held, down) != down) (down ? state.pressed : state.released) = true;
}

void InputQueue::release_pad(std::size_t pad) {
    for (std::size_t code = 0; code < newest().pads[pad].buttons.held.bits.size(); ++code) {
        set_pad_button(pad, static_cast<PadButton>(code), false);
    }
    newest().pads[pad].axes = {};
}

void InputQueue::release_all() {
    for (std::size_t code = 0; code < newest().keys.held.bits.size(); ++code) {
        set_key(static_cast<Key>(code), false);
    }
    for (std::size_t code = 0; code < newest().mouse.held.bits.size(); ++code) {
        set_mouse_button(static_cast<MouseButton>(code), false);
    }
    for (std::size_t pad = 0; pad < max_pads; ++pad) release_pad(pad);
    for (const Touch& finger : newest().touches) lift(finger.id);
}

}  // namespace strata::detail
