/// @file
/// What the mouse looks like over the window. See App::set_cursor.
#pragma once

#include <strata/image.hpp>
#include <strata/math.hpp>

#include <cstdint>

namespace strata {

/// One of the system's cursors, or none.
enum class SystemCursor : std::uint8_t {
    arrow,        ///< The usual one.
    text,         ///< An I-beam.
    wait,         ///< The game is busy.
    crosshair,    ///< For aiming.
    progress,     ///< The game is busy, but can be used.
    resize_nwse,  ///< A double arrow, from the top left to the bottom right.
    resize_nesw,  ///< From the top right to the bottom left.
    resize_ew,    ///< From left to right.
    resize_ns,    ///< From top to bottom.
    move,         ///< Four arrows.
    not_allowed,  ///< A crossed circle.
    hand,         ///< For what can be clicked.
    hidden,       ///< No cursor. The mouse still works.
};

/// A cursor of the game's own. It is scaled as the screen is, so it matches the sprites in any window.
struct CursorImage {
    Image image{};          ///< Its pixels are copied. It is filtered as it would be drawn.
    glm::ivec2 hot_spot{};  ///< The image's pixel that points.
    double scale = 1;       ///< Screen pixels to each of the image's. It is positive.
};

}  // namespace strata
