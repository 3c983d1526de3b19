/// @file
/// The options of a light.
#pragma once

#include <strata/color.hpp>
#include <strata/detail/component_type.hpp>

namespace strata {

/// What a Light starts as.
struct LightDef {
    double radius = 128;   ///< In pixels, at which it has faded to nothing. Not negative.
    Color color{};         ///< Its alpha weakens it.
    double intensity = 1;  ///< From 0 to 2. At 1, white light shows art in its own colours.
    double cone = 360;     ///< Degrees about the instance's angle, from 0 to 360.
    double height = 32;    ///< Pixels above the layer, for normal maps. Positive.
    double softness = 0;   ///< The radius of its source in pixels, which blurs its shadows. Not negative.
    bool shadows = true;   ///< Whether occluders stop it.

    bool operator==(const LightDef&) const = default;
};
template <> inline constexpr bool detail::only_describes_a_component<LightDef> = true;

}  // namespace strata
