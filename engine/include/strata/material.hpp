/// @file
/// A game's own shaders.
#pragma once

#include <strata/effect.hpp>

#include <filesystem>

namespace strata {

/// An image that a shader reads besides the one that is drawn, as `vec4 NAME(vec2 uv)`. It has its size in
/// pixels as `vec2 NAME_size`.
struct MaterialImage {
    std::string name{};  ///< What the shader calls it. An Effect can set another image by this name.
    Image image{};       ///< At most 2,046 pixels each way. Null: a white pixel.
};

/// Options for Engine::define_material. The shader is one GLSL function, which gives a pixel's premultiplied
/// colour:
///
///     vec4 shade(Pixel p) { return image(p.uv) * step(amount, noise(p.uv * p.size)); }
struct MaterialDef {
    std::string name{};                   ///< Unique. Saves find the material by it.
    std::string source{};                 ///< The shader, unless there is a `file`.
    std::filesystem::path file{};         ///< Holds the shader, and is read again when it changes.
    std::vector<Param> params{};          ///< At most 32 numbers, vectors and colours.
    std::vector<MaterialImage> images{};  ///< At most 3.
    double margin = 0;                    ///< How many texels are drawn beyond the image, up to 64.
    int passes = 1;  ///< How often it runs on a layer or a view, each time on its last result. At most 16.
    /// Whether it works on all that a drawable shows as one picture, and not on each glyph, tile or particle.
    /// A shader that reads other pixels than its own needs that, so a `margin` turns it on too.
    bool whole = false;
};

}  // namespace strata
