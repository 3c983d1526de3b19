#pragma once

#include <strata/fwd.hpp>
#include <strata/image.hpp>

#include <filesystem>
#include <span>

namespace strata::detail {

// For a picture that a loader works out from a file. Images last as long as their engine, so loading the file
// again gives the same one while its pixels and options are the same. Saves know it by `name`.
Image make_image_once(Engine& engine, const std::filesystem::path& name, glm::ivec2 size,
                      std::span<const Color> pixels, const ImageDef& def);

}  // namespace strata::detail
