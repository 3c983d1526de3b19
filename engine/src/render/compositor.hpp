// Puts a list's passes together: which are drawn straight away, and which through pictures of their own.
#pragma once

#include "render/painter.hpp"

namespace strata::detail {

// Draws a list into an area, as Painter::begin takes that, and returns how many draw calls it took.
std::uint64_t paint(const DrawList& list, Painter& painter, PageIndex target, const PixelRect& area,
                    std::optional<Color> background);

}  // namespace strata::detail
