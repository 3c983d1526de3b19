#pragma once

#include <strata/font.hpp>

namespace strata::detail {

// The built-in font, with its images made in an engine.
std::unique_ptr<Font> make_pixel_font(Engine& engine);

}  // namespace strata::detail
