// The materials that every engine has. They use only what a game's own can.
#pragma once

#include <strata/material.hpp>

#include <optional>

namespace strata::detail {

std::optional<MaterialDef> builtin_material(std::string_view name);

}  // namespace strata::detail
