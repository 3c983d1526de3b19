#include "input/button_reading.hpp"

#include "geometry/vector.hpp"
#include "input/controls.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

// How many of some buttons are in each state.
struct ButtonCounts {
    void add(bool is_held, bool is_pressed, bool is_released) {
        steady += is_held && !is_pressed;
        held += is_held;
        pressed += is_pressed;
        released += is_released;
    }

    int steady = 0;  // down ever since the tick before
    int held = 0;
    int pressed = 0;
    int released = 0;
};

template <class Button, std::size_t count>
void add_button(ButtonCounts& counts, const Buttons<Button, count>& buttons, std::size_t code) {
    counts.add(buttons.held.bits[code], buttons.pressed.bits[code], buttons.released.bits[code]);
}

void add_control(ButtonCounts& counts, const InputSnapshot& snapshot, Control control) {
    switch (control.device) {
    case Device::keyboard: return add_button(counts, snapshot.keys, control.code);
    case Device::mouse: return add_button(counts, snapshot.mouse, control.code);
    case Device::pad:
        for (const PadState& pad : pads_meant(snapshot, control.pad))
            add_button(counts, pad.buttons, control.code);
        return;
    case Device::touch:
        for (const Touch& touch : snapshot.touches) counts.add(touch.held, touch.pressed, touch.released);
        return;
    }
}

// Where some went down and some came up, only the order tells whether there was a moment with none down.
// `weight(change)` is how many of the counted buttons a change is about.
template <class Weight>
ButtonReading read_in_order(const ButtonCounts& counts, std::span<const ButtonChange> changes,
                            const Weight& weight) {
    int downs = 0, ups = 0;
    for (const ButtonChange& change : changes) (change.down ? downs : ups) += weight(change);
    if (downs < counts.pressed || ups < counts.released) return {counts.held > 0, true, true};

    ButtonReading reading{.held = counts.held > 0};
    int held = counts.held - downs + ups;
    for (const ButtonChange& change : changes) {
        const bool was_held = held > 0;
        held += change.down ? weight(change) : -weight(change);
        if (was_held != (held > 0)) (was_held ? reading.released : reading.pressed) = true;
    }
    return reading;
}

// What keys, buttons and code give an action. No dead zone applies to it.
double exact_pull(const InputSnapshot& snapshot, const ActionEntry& action) {
    for (const Control control : action.controls) {
        if (half_axis(control) == nullptr && read(snapshot, control).down()) return 1;
    }
    return driven_pull(snapshot, action.name);
}

// What the sticks and triggers of one pad give an action.
double analogue_pull(const InputSnapshot& snapshot, const ActionEntry& action, int pad) {
    double pull = 0;
    for (const Control control : action.controls) {
        const HalfAxis* half = half_axis(control);
        if (half == nullptr || (control.pad != any_pad && control.pad != pad)) continue;
        pull = std::max(pull, half->travel(snapshot.pads[static_cast<std::size_t>(pad)].axes));
    }
    return pull;
}

// An action runs along x from 0, an axis along x either way, and a vector over the plane.
template <class Pull> Vec2 combine(const ActionEntry& entry, const Pull& pull) {
    if (entry.kind == ActionEntry::Kind::action) return {pull(entry), 0};
    const double first = combine(*entry.first, pull).x;
    const double second = combine(*entry.second, pull).x;
    return entry.kind == ActionEntry::Kind::axis ? Vec2{second - first, 0} : Vec2{first, second};
}

template <class Button, std::size_t count>
std::optional<Button> first_of(const ButtonSet<Button, count>& set) {
    for (std::size_t code = 0; code < count; ++code) {
        if (set.bits[code] && exists(static_cast<Button>(code))) return static_cast<Button>(code);
    }
    return std::nullopt;
}

}  // namespace

ButtonReading read(const InputSnapshot& snapshot, std::span<const Control> controls,
                   std::string_view action) {
    const auto is_driven = [&](std::size_t place) {
        return !action.empty() && place < snapshot.driven.size() && snapshot.driven[place].name == action;
    };
    ButtonCounts counts;
    for (const Control control : controls) add_control(counts, snapshot, control);
    for (std::size_t place = 0; place < snapshot.driven.size(); ++place) {
        const DrivenAction& driven = snapshot.driven[place];
        if (is_driven(place)) counts.add(driven.held, driven.pressed, driven.released);
    }
    if (counts.steady > 0) return {.held = true};
    if (counts.pressed == 0 || counts.released == 0)
        return {counts.held > 0, counts.pressed > 0, counts.released > 0};

    return read_in_order(counts, snapshot.changes, [&](const ButtonChange& change) {
        if (!change.control) return is_driven(change.driven) ? 1 : 0;
        const Control moved = *change.control;
        return static_cast<int>(std::ranges::count_if(
            controls, [&](Control control) { return control == moved || control == moved.on_pad(any_pad); }));
    });
}

ButtonReading read(const InputSnapshot& snapshot, Control control) {
    return read(snapshot, {&control, 1}, {});
}

ButtonReading read(const InputSnapshot& snapshot, const ActionEntry& action) {
    return read(snapshot, action.controls, action.name);
}

double driven_pull(const InputSnapshot& snapshot, std::string_view action) {
    double pull = 0;
    for (const DrivenAction& driven : snapshot.driven) {
        if (driven.name == action) pull = std::max(pull, driven.pressed && !driven.held ? 1 : driven.value);
    }
    return pull;
}

Vec2 read_value(const InputSnapshot& snapshot, const ActionEntry& entry) {
    // Only the pad that is pushed furthest counts, so that the drift of an idle one bends nothing.
    Vec2 stick{};
    for (int pad = 0; pad < max_pads; ++pad) {
        if (snapshot.pads[static_cast<std::size_t>(pad)].axes == PadState{}.axes) continue;
        const Vec2 pull =
            combine(entry, [&](const ActionEntry& action) { return analogue_pull(snapshot, action, pad); });
        if (dot(pull, pull) > dot(stick, stick)) stick = pull;
    }
    Vec2 sum = combine(entry, [&](const ActionEntry& action) { return exact_pull(snapshot, action); });
    if (const double travel = length(stick); travel > entry.dead_zone) {
        sum += stick / travel * ((std::min(travel, 1.0) - entry.dead_zone) / (1 - entry.dead_zone));
    }
    return capped(sum);
}

std::optional<Control> first_pressed(const InputSnapshot& snapshot) {
    if (const auto key = first_of(snapshot.keys.pressed)) return *key;
    if (const auto button = first_of(snapshot.mouse.pressed)) return *button;
    for (int pad = 0; pad < max_pads; ++pad) {
        if (const auto button = first_of(pads_meant(snapshot, pad)[0].buttons.pressed))
            return Control{*button, pad};
    }
    if (read(snapshot, Control::any_touch()).pressed) return Control::any_touch();
    return std::nullopt;
}

std::span<const PadState> pads_meant(const InputSnapshot& snapshot, int pad) {
    const std::span<const PadState> all = snapshot.pads;
    return pad == any_pad ? all : all.subspan(static_cast<std::size_t>(pad), 1);
}

Vec2 capped(Vec2 vector) {
    vector /= std::max(longer_side(vector), 1.0);  // so that the length cannot overflow
    return vector / std::max(length(vector), 1.0);
}

}  // namespace strata::detail
