// A part of a layout as a PNG of any size.
#pragma once

#include <strata/strata.hpp>

#include <filesystem>
#include <string>

namespace sandbox {

// Whole pixels of a layout.
struct Region {
    glm::ivec2 corner{};
    glm::ivec2 size{};
};

// The viewport that an engine needs for `save_picture`. A larger picture is drawn in pieces of this size.
inline constexpr glm::ivec2 picture_piece{1024, 1024};

// The whole pixels around an area, and at least one. Throws if they are too many for a picture.
Region region_around(const strata::Rect& area);

// Draws the layout as it is now, at zoom 1, with an SDL render driver. It moves the main camera.
void save_picture(strata::Layout layout, Region region, const std::string& driver,
                  const std::filesystem::path& path);

}  // namespace sandbox
