#include "input/net_changes.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

// Calls fn(before's buttons, now's buttons) for the keyboard, the mouse and each gamepad.
template <class Fn> void each_device(const InputSnapshot& before, InputSnapshot& now, const Fn& fn) {
    fn(before.keys, now.keys);
    fn(before.mouse, now.mouse);
    for (std::size_t pad = 0; pad < max_pads; ++pad) fn(before.pads[pad].buttons, now.pads[pad].buttons);
}

template <class Item, class Identity>
void add_released_items(const std::vector<Item>& from, std::vector<Item>& to, Identity Item::* identity) {
    for (const Item& old : from) {
        if (!old.held) continue;
        auto item = std::ranges::find(to, old.*identity, identity);
        if (item == to.end()) {
            item = to.insert(item, old);
            item->held = item->pressed = false;
            if constexpr (requires { item->value; }) item->value = 0;
        }
        if (!item->held || item->pressed) item->released = true;
    }
}

template <class Item, class Identity>
void add_pressed_items(const std::vector<Item>& from, std::vector<Item>& to, Identity Item::* identity) {
    for (Item& item : to) {
        const auto old = std::ranges::find(from, item.*identity, identity);
        if (item.held && (old == from.end() || !old->held)) item.pressed = true;
    }
}

}  // namespace

void add_releases(const InputSnapshot& before, InputSnapshot& now) {
    each_device(before, now, [](const auto& from, auto& to) {
        to.released.bits |= from.held.bits & (~to.held.bits | to.pressed.bits);
    });
    add_released_items(before.touches, now.touches, &Touch::id);
    add_released_items(before.driven, now.driven, &DrivenAction::name);
}

void bridge(const InputSnapshot& before, InputSnapshot& now) {
    each_device(before, now, [](const auto& from, auto& to) {
        to.pressed.bits |= to.held.bits & ~from.held.bits;
        to.released.bits &= to.pressed.bits;
    });
    add_pressed_items(before.touches, now.touches, &Touch::id);
    add_pressed_items(before.driven, now.driven, &DrivenAction::name);
    add_releases(before, now);
}

void list_presses_first(InputSnapshot& snapshot) {
    snapshot.changes.clear();
    for (const bool down : {true, false}) {
        const auto moved = [down](const auto& item) { return down ? item.pressed : item.released; };
        const auto list = [&]<class Button, std::size_t count>(const ButtonSet<Button, count>& set, int pad) {
            for (std::size_t code = 0; code < count; ++code) {
                if (set.bits[code])
                    snapshot.changes.push_back({Control(static_cast<Button>(code)).on_pad(pad), 0, down});
            }
        };
        list(moved(snapshot.keys), any_pad);
        list(moved(snapshot.mouse), any_pad);
        for (std::size_t pad = 0; pad < max_pads; ++pad)
            list(moved(snapshot.pads[pad].buttons), static_cast<int>(pad));
        for (const Touch& touch : snapshot.touches) {
            if (moved(touch)) snapshot.changes.push_back({Control::any_touch(), 0, down});
        }
        for (std::size_t place = 0; place < snapshot.driven.size(); ++place) {
            if (moved(snapshot.driven[place])) snapshot.changes.push_back({std::nullopt, place, down});
        }
    }
}

}  // namespace strata::detail
