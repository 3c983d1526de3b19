#pragma once

#include <strata/sequence_steps.hpp>

namespace strata::detail {

// Checks a place, and adds its role, if it has one, to those of a step.
std::vector<std::string> roles_with(std::vector<std::string> roles, const StepPlace& place);
// Where it is now, on a layer or else in the world. None if it is a role whose actor is gone.
std::optional<Vec2> point_of(const StepPlace& place, StepContext& step, Layer layer = {});

}  // namespace strata::detail
