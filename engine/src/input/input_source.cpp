#include "input/input_source.hpp"

#include "input/controls.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

using SourceKind = InputSource::Kind;

std::size_t pad_of(InputSource source) {
    return static_cast<std::size_t>(source.number / InputSource::buttons_per_pad);
}

// Calls fn(buttons, code) if the source is a button.
template <class Snapshot, class Fn> void with_button(Snapshot& snapshot, InputSource source, const Fn& fn) {
    const auto number = static_cast<std::size_t>(source.number);
    if (source.kind == SourceKind::key) fn(snapshot.keys, number);
    if (source.kind == SourceKind::mouse) fn(snapshot.mouse, number);
    if (source.kind == SourceKind::pad)
        fn(snapshot.pads[pad_of(source)].buttons, number % InputSource::buttons_per_pad);
}

const HalfAxis* half_axis_of(InputSource source) {
    const std::optional<Control> control = source.control();
    return control && control->device == Device::pad && exists(*control) ? half_axis(*control) : nullptr;
}

void erase_finger(InputSnapshot& snapshot, std::int64_t id) {
    const auto finger = std::ranges::find(snapshot.touches, id, &Touch::id);
    if (finger == snapshot.touches.end()) return;
    for (const bool down : {true, false}) {  // the changes do not say which finger it was
        const auto change = std::ranges::find(snapshot.changes, ButtonChange{Control::any_touch(), 0, down});
        if ((down ? finger->pressed : finger->released) && change != snapshot.changes.end())
            snapshot.changes.erase(change);
    }
    snapshot.touches.erase(finger);
}

}  // namespace

std::optional<Control> InputSource::control() const {
    switch (kind) {
    case Kind::key: return static_cast<Key>(number);
    case Kind::mouse: return static_cast<MouseButton>(number);
    case Kind::pad:
        return Control(static_cast<PadButton>(number % buttons_per_pad), static_cast<int>(pad_of(*this)));
    case Kind::finger: return Control::any_touch();
    default: return std::nullopt;
    }
}

bool InputSource::is(Control wanted) const {
    const std::optional<Control> own = control();
    return own && (*own == wanted || own->on_pad(any_pad) == wanted);
}

std::int64_t InputSources::number_of(std::string_view action) {
    auto found = numbers_.find(action);
    if (found == numbers_.end()) {
        found = numbers_.emplace(action, std::ssize(names_)).first;
        names_.push_back(&found->first);
    }
    return found->second;
}

bool InputSources::is_at(const InputSnapshot& snapshot, std::size_t place, InputSource source) const {
    return source.kind == (place < fed_.driven.size() ? SourceKind::driven : SourceKind::on_screen) &&
           snapshot.driven[place].name == name_of(source);
}

void InputSources::each_active(const InputSnapshot& snapshot, FunctionRef<void(InputSource)> fn) {
    const auto active = [](const auto& set) { return set.held.bits | set.pressed.bits | set.released.bits; };
    const auto list = [&](auto bits, SourceKind kind, std::size_t first) {
        for (std::size_t code = 0; bits.any(); ++code) {
            if (bits[code]) fn({kind, static_cast<std::int64_t>(first + code)});
            bits[code] = false;
        }
    };
    list(active(snapshot.keys), SourceKind::key, 0);
    list(active(snapshot.mouse), SourceKind::mouse, 0);
    for (std::size_t pad = 0; pad < max_pads; ++pad) {
        const PadState& state = snapshot.pads[pad];
        auto bits = active(state.buttons);
        if (state.axes != PadState{}.axes) {
            for (const HalfAxis& half : half_axes) {
                if (half.travel(state.axes) > 0) bits.set(static_cast<std::size_t>(half.button));
            }
        }
        list(bits, SourceKind::pad, pad * InputSource::buttons_per_pad);
    }
    for (const Touch& finger : snapshot.touches) fn({SourceKind::finger, finger.id});
    for (std::size_t place = 0; place < snapshot.driven.size(); ++place) {
        fn({place < fed_.driven.size() ? SourceKind::driven : SourceKind::on_screen,
            number_of(snapshot.driven[place].name)});
    }
}

ButtonReading InputSources::reading(const InputSnapshot& snapshot, InputSource source) const {
    ButtonReading sum;
    const auto add = [&](bool held, bool pressed, bool released) {
        sum = {sum.held || held, sum.pressed || pressed, sum.released || released};
    };
    with_button(snapshot, source, [&](const auto& set, std::size_t code) {
        add(set.held.bits[code], set.pressed.bits[code], set.released.bits[code]);
    });
    for (const Touch& finger : snapshot.touches) {
        if (source == InputSource{SourceKind::finger, finger.id})
            add(finger.held, finger.pressed, finger.released);
    }
    for (std::size_t place = 0; place < snapshot.driven.size(); ++place) {
        const DrivenAction& action = snapshot.driven[place];
        if (is_at(snapshot, place, source)) add(action.held, action.pressed, action.released);
    }
    return sum;
}

double InputSources::travel(const InputSnapshot& snapshot, InputSource source) const {
    if (const HalfAxis* half = half_axis_of(source)) return half->travel(snapshot.pads[pad_of(source)].axes);
    double furthest = 0;
    for (std::size_t place = 0; place < snapshot.driven.size(); ++place) {
        if (is_at(snapshot, place, source)) furthest = std::max(furthest, snapshot.driven[place].value);
    }
    return furthest;
}

void InputSources::erase(InputSnapshot& snapshot, InputSource source) const {
    if (source.kind == SourceKind::finger) return erase_finger(snapshot, source.number);
    with_button(snapshot, source, [&](auto& set, std::size_t code) {
        set.held.bits[code] = set.pressed.bits[code] = set.released.bits[code] = false;
        if (source.kind == SourceKind::key) snapshot.repeated.bits[code] = false;
    });
    if (const HalfAxis* half = half_axis_of(source); half != nullptr && travel(snapshot, source) > 0)
        snapshot.pads[pad_of(source)].axes[static_cast<std::size_t>(half->axis)] = 0;
    // An action keeps its place, by which the changes name it.
    for (std::size_t place = 0; place < snapshot.driven.size(); ++place) {
        DrivenAction& action = snapshot.driven[place];
        if (is_at(snapshot, place, source)) action = {.name = std::move(action.name)};
    }
    std::erase_if(snapshot.changes, [&](const ButtonChange& change) {
        if (change.control) return change.control == source.control();
        return change.driven < snapshot.driven.size() && is_at(snapshot, change.driven, source);
    });
}

void InputSources::mark_released(InputSnapshot& snapshot, InputSource source, Vec2 position) const {
    with_button(snapshot, source, [](auto& set, std::size_t code) { set.released.bits[code] = true; });
    if (source.kind == SourceKind::finger) {
        auto finger = std::ranges::find(snapshot.touches, source.number, &Touch::id);
        if (finger == snapshot.touches.end())
            finger = snapshot.touches.insert(finger, {source.number, position});
        finger->released = true;
    }
    if (!source.is_action()) return;
    std::size_t place = 0;
    while (place < snapshot.driven.size() && !is_at(snapshot, place, source)) ++place;
    if (place == snapshot.driven.size()) snapshot.driven.push_back({.name = name_of(source)});
    snapshot.driven[place].released = true;
}

}  // namespace strata::detail
