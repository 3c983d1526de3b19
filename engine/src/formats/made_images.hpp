#pragma once

#include <strata/fwd.hpp>
#include <strata/image.hpp>

#include <filesystem>
#include <span>
#include <string>

namespace strata::detail {

// What saves call something that lies in a file, or is made from it: "file#part".
std::filesystem::path name_within(std::filesystem::path file, std::string part);

// For a picture that a loader works out from a file. Images last as long as their engine, so loading the file
// again gives the same one while its pixels and options are the same. Saves know it by `name`, and by
// `options` if several are made from one file.
Image make_image_once(Engine& engine, const std::filesystem::path& name, glm::ivec2 size,
                      std::span<const Color> pixels, const ImageDef& def, std::uint32_t options = 0);

}  // namespace strata::detail
