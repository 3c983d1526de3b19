#pragma once

#include "input/button_reading.hpp"
#include "input/controls.hpp"

#include <strata/input.hpp>

namespace strata::detail {

// The action of a name. While there is none, `stand_in` is read as if it were its controls.
ButtonReading read_action(Input input, std::string_view name, std::span<const Control> stand_in);

// Whether any tick of the engine has had a finger.
bool has_been_touched(Input input);
// What touch controls do: drives an action for the rest of the tick under way.
void drive_in_tick(Input input, std::string_view name, double value, ButtonReading reading);

}  // namespace strata::detail
