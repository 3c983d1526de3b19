/// @file
/// Pictures that instances show.
#pragma once

#include <strata/color.hpp>
#include <strata/detail/asset.hpp>
#include <strata/detail/handle.hpp>
#include <strata/fwd.hpp>
#include <strata/image_def.hpp>
#include <strata/math.hpp>

#include <span>

namespace strata {

/// A handle to a picture, which it keeps from being freed. It may outlive its engine, and a call on it then
/// throws `stale_handle`. Copy and destroy it only on the engine's thread. See Engine::load_image.
class STRATA_NO_DANGLING Image : public detail::Handle<Image, detail::EngineState> {
public:
    /// A null handle.
    Image() = default;
    /// Whether the handle names an image.
    explicit operator bool() const { return owner_ != nullptr; }

    /// The engine that it belongs to.
    Engine& engine() const;
    /// Width and height in pixels.
    glm::ivec2 size() const;
    /// How it is sampled.
    Filtering filtering() const;
    /// Whether it is drawn from smaller copies when it is shown small.
    bool mipmaps() const;
    /// One pixel. Throws `invalid_argument` outside the image, and for one from Engine::make_target.
    Color pixel(glm::ivec2 at) const;
    /// Changes a block of pixels, given row by row, in an image from Engine::make_image or a region of one.
    /// Whatever shows them follows, and saves hold them. Throws `invalid_argument` for an image from a file,
    /// a block that reaches outside, and another number of pixels.
    void set_pixels(glm::ivec2 corner, glm::ivec2 size, std::span<const Color> pixels) const;
    /// Changes all of them.
    void set_pixels(std::span<const Color> pixels) const;
    /// A part of this image, into which its neighbours never bleed. The same part gives the same handle.
    /// Throws `invalid_argument` if the part is empty or reaches outside.
    Image region(glm::ivec2 corner, glm::ivec2 size) const;

private:
    friend struct detail::Access;

    detail::AssetRef asset_;
};

}  // namespace strata

template <> struct std::hash<strata::Image> : strata::detail::HandleHash {};
