/// @file
/// A small picture as a value.
#pragma once

#include <strata/color.hpp>
#include <strata/image.hpp>
#include <strata/math.hpp>

#include <vector>

namespace strata {

/// A small picture, such as the one in a save's header. See App::thumbnail.
struct Thumbnail {
    glm::ivec2 size{};            ///< Zero if there is no picture.
    std::vector<Color> pixels{};  ///< Row by row from the top.

    /// The picture as a smoothly sampled image; null if there is none. The same pixels give the same image,
    /// so a menu may ask each time that it opens. Throws as Engine::make_image does.
    Image image(Engine& engine) const;

    bool operator==(const Thumbnail&) const = default;
};

}  // namespace strata
