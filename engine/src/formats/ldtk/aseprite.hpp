// Aseprite's own binary files, which LDtk accepts as tilesets and backgrounds.
#pragma once

#include <strata/color.hpp>
#include <strata/math.hpp>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace strata::detail::ldtk {

struct AsepritePicture {
    glm::ivec2 size{};
    std::vector<Color> pixels;          // the visible layers of the first frame
    std::set<std::string> unsupported;  // features that the picture uses, and lacks
};

// Throws `bad_file` or `limit_exceeded`, with `name` and the byte in the message.
AsepritePicture read_aseprite(std::string_view bytes, std::string_view name);

}  // namespace strata::detail::ldtk
