#include "api/access.hpp"

#include <strata/image.hpp>

namespace strata {

using detail::Access;

Engine& Image::engine() const {
    return Access::engine_of(*this).owner();
}

glm::ivec2 Image::size() const {
    return Access::engine_of(*this).images().size(Access::index(*this));
}

Filtering Image::filtering() const {
    return Access::engine_of(*this).images().filtering(Access::index(*this));
}

bool Image::mipmaps() const {
    return Access::engine_of(*this).images().mipmaps(Access::index(*this));
}

Color Image::pixel(glm::ivec2 at) const {
    const detail::ApiCall call;
    return Access::engine_of(*this).images().pixel(Access::index(*this), at);
}

void Image::set_pixels(glm::ivec2 corner, glm::ivec2 size, std::span<const Color> pixels) const {
    const detail::ApiCall call;
    Access::engine_of(*this).images().set_pixels(Access::index(*this), corner, size, pixels);
}

void Image::set_pixels(std::span<const Color> pixels) const {
    const detail::ApiCall call;
    set_pixels({0, 0}, size(), pixels);
}

Image Image::region(glm::ivec2 corner, glm::ivec2 size) const {
    const detail::ApiCall call;
    detail::EngineState& engine = Access::engine_of(*this);
    engine.collect_assets();
    return Access::image(engine, engine.images().region(Access::index(*this), corner, size));
}

}  // namespace strata
