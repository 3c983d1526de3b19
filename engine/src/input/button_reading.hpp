// What a snapshot means. Each answer depends on that snapshot and the bindings alone, never on an earlier
// one.
#pragma once

#include "input/action_map.hpp"

#include <strata/input_snapshot.hpp>

#include <span>

namespace strata::detail {

// Any number of buttons, read as one.
struct ButtonReading {
    bool held = false;
    bool pressed = false;
    bool released = false;

    bool down() const { return held || pressed; }
};

// Some controls, along with the driven action of a name.
ButtonReading read(const InputSnapshot& snapshot, std::span<const Control> controls, std::string_view action);
ButtonReading read(const InputSnapshot& snapshot, Control control);
ButtonReading read(const InputSnapshot& snapshot, const ActionEntry& action);

// What code and touch controls give the action of a name.
double driven_pull(const InputSnapshot& snapshot, std::string_view action);
// That of an action or an axis is in x.
Vec2 read_value(const InputSnapshot& snapshot, const ActionEntry& entry);

std::optional<Control> first_pressed(const InputSnapshot& snapshot);

// The pads that a number means: one, or all of them.
std::span<const PadState> pads_meant(const InputSnapshot& snapshot, int pad);

// Shortened to 1 if it is longer.
Vec2 capped(Vec2 vector);

}  // namespace strata::detail
