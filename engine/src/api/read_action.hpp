#pragma once

#include "input/button_reading.hpp"

#include <strata/input.hpp>

namespace strata::detail {

// The action of a name. While there is none, `stand_in` is read as if it were its controls.
ButtonReading read_action(Input input, std::string_view name, std::span<const Control> stand_in);

}  // namespace strata::detail
