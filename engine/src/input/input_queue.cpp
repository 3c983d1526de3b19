#include "input/input_queue.hpp"

#include "base/scope_guard.hpp"
#include "base/utf8.hpp"
#include "input/controls.hpp"
#include "input/net_changes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace strata::detail {
namespace {

// Whether a button has already made this move.
template <class Set, class Button> bool has_moved(const Set& buttons, Button button, bool down) {
    return (down ? buttons.pressed : buttons.released).contains(button);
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

}  // namespace

InputQueue::InputQueue() {
    constexpr std::size_t ample = 32;  // so that play allocates nothing
    current_.changes.reserve(ample);
    for (InputSnapshot& snapshot : waiting_) snapshot.changes.reserve(ample);
}

void InputQueue::begin_tick() {
    const bool was_injected = std::exchange(current_is_injected_, std::exchange(next_is_injected_, false));
    if (current_is_injected_) {
        copy(injected_, current_);
    } else {
        if (was_injected) bridge(current_, waiting_[0]);
        copy(waiting_[0], current_);
        if (std::ranges::is_sorted(current_.changes, {}, &ButtonChange::down)) current_.changes.clear();
    }

    if (count_ == 1) return clear_events(waiting_[0]);
    std::rotate(waiting_.data(), waiting_.data() + 1, waiting_.data() + count_);
    --count_;
}

void InputQueue::skip_frame() {
    keep_only_what_is_held();
    bridge(current_, newest());
    list_presses_first(newest());
}

void InputQueue::resume() {
    keep_only_what_is_held();
    add_releases(current_, newest());
}

void InputQueue::keep_only_what_is_held() {
    if (count_ > 1) std::swap(waiting_[0], newest());
    count_ = 1;
    clear_events(newest());
    partial_notch_ = {};
    current_is_injected_ = false;  // the caller leads over from it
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
    snapshot.changes.clear();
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

template <class Set> void InputQueue::move_button(Set& buttons, Control button, bool down) {
    buttons.held.bits.set(button.code, down);
    (down ? buttons.pressed : buttons.released).bits.set(button.code);
    newest().changes.push_back({.control = button, .down = down});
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
    if (!text_entry_) return;
    append_valid_utf8(newest().text, text);
    newest().composition = {};
}

void InputQueue::compose(const Composition& composition) {
    if (text_entry_) newest().composition = composition;
}

void InputQueue::set_text_entry(bool on) {
    text_entry_ = on;
    if (on) return;
    for (InputSnapshot& snapshot : waiting_) snapshot.composition = {};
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
    if (std::exchange(finger->held, true)) return;
    finger->pressed = true;
    newest().changes.push_back({.control = Control::any_touch(), .down = true});
}

void InputQueue::lift(std::int64_t id) {
    Touch* finger = find_touch(newest(), id);
    if (finger == nullptr || !std::exchange(finger->held, false)) return;
    finger->released = true;
    newest().changes.push_back({.control = Control::any_touch(), .down = false});
}

void InputQueue::set_pad_button(std::size_t pad, PadButton button, bool down) {
    if (newest().pads[pad].buttons.held.contains(button) == down) return;
    if (down && catching_up_) {
        newest().pads[pad].buttons.held.insert(button);
        newest().pads[pad].buttons.released.erase(button);
        return;
    }
    if (has_moved(newest().pads[pad].buttons, button, down)) begin_another();
    move_button(newest().pads[pad].buttons, {button, static_cast<int>(pad)}, down);
}

void InputQueue::move_axis(std::size_t pad, PadAxis axis, double value) {
    for (const HalfAxis& half : half_axes) {
        if (half.axis != axis) continue;
        const bool was_down = newest().pads[pad].buttons.held.contains(half.button);
        set_pad_button(pad, half.button, is_down_at(value * half.sign, was_down));
    }
    newest().pads[pad].axes[static_cast<std::size_t>(axis)] = value;
    newest().pads[pad].connected = true;
}

void InputQueue::catch_up_with_pads(FunctionRef<void()> feed) {
    const auto quietly = set_for_scope(catching_up_, true);
    feed();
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
    if (std::exchange(state.held, down) == down) return;
    (down ? state.pressed : state.released) = true;
    const auto place = static_cast<std::size_t>(&state - newest().driven.data());
    newest().changes.push_back({.driven = place, .down = down});
}

void InputQueue::name_key(Key key, std::string_view name) {
    std::vector<KeyName>& names = newest().key_names;
    std::erase_if(names, [&](const KeyName& each) { return each.key == key; });
    if (name.empty() || name == standard_name(key)) return;
    names.insert(std::ranges::lower_bound(names, key, {}, &KeyName::key), {key, std::string(name)});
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
