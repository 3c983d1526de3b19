/// @file
/// The options of a layout.
#pragma once

#include <strata/color.hpp>
#include <strata/math.hpp>

#include <optional>
#include <string>

namespace strata {

/// Options for Engine::add_layout.
struct LayoutDef {
    std::string name{};            ///< For Engine::layout. Names may repeat.
    std::optional<Rect> bounds{};  ///< Keeps the cameras in. Instances may be anywhere.
    Color background{0, 0, 0};     ///< What views are cleared to.
    bool collision_cells = true;   ///< False: brute force, with the same answers.
    Vec2 collision_cell_size{};    ///< At least 1 pixel each way. Zero: fitted to how crowded things are.
    Vec2 render_cell_size{};       ///< At least 1 pixel each way. Zero: a quarter of the viewport, or 64.
    /// False for a layout, such as a menu, that a save of the whole game leaves out and loading leaves alone.
    bool saved = true;
    bool rest = true;  ///< False: behaviours step every component in every tick, with the same results.
    Color ambient{32, 32, 48};  ///< The light on lit layers where no Light reaches.
};

}  // namespace strata
