/// @file
/// The definitions of named axes and vectors.
#pragma once

#include <strata/controls.hpp>

#include <vector>

namespace strata {

/// The share of a stick's or trigger's travel that counts as rest, unless a game sets another.
inline constexpr double default_dead_zone = 0.2;

/// Options for Input::define_axis.
struct AxisDef {
    std::vector<Control> negative{};       ///< What pulls towards -1.
    std::vector<Control> positive{};       ///< What pulls towards 1.
    double dead_zone = default_dead_zone;  ///< At least 0, and below 1.
};

/// Options for Input::define_vector.
struct VectorDef {
    std::vector<Control> left{};           ///< What pulls x towards -1.
    std::vector<Control> right{};          ///< What pulls x towards 1.
    std::vector<Control> up{};             ///< What pulls y towards -1.
    std::vector<Control> down{};           ///< What pulls y towards 1.
    double dead_zone = default_dead_zone;  ///< A radius: at least 0, and below 1.

    /// The arrow keys, WASD, and the left stick and direction pad of every gamepad.
    static VectorDef standard();
    /// The left stick and direction pad of one gamepad, or of `any_pad`.
    static VectorDef on_pad(int pad);
};

}  // namespace strata
