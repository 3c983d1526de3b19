#include "sdl/resample.hpp"

#include "api/access.hpp"
#include "base/fail.hpp"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

namespace strata::detail {
namespace {

// The pixels within `reach` of a point, weighed by their nearness and their alpha.
Color smoothed(const Bitmap& picture, Vec2 point, Vec2 reach) {
    const glm::ivec2 from = glm::max(glm::ivec2(point - reach), 0);
    const glm::ivec2 to = glm::min(glm::ivec2(point + reach), picture.size - 1);
    glm::dvec4 sum{};
    double weights = 0;
    for (glm::ivec2 at = from; at.y <= to.y; ++at.y) {
        for (at.x = from.x; at.x <= to.x; ++at.x) {
            const Vec2 nearness = glm::max(1.0 - glm::abs(Vec2(at) + 0.5 - point) / reach, 0.0);
            const Color pixel = picture.row(at.y)[at.x];
            sum += glm::dvec4(pixel.r, pixel.g, pixel.b, 1) * (pixel.a * nearness.x * nearness.y);
            weights += nearness.x * nearness.y;
        }
    }
    if (sum.w == 0) return {0, 0, 0, 0};
    const auto level = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    return {level(sum.x / sum.w), level(sum.y / sum.w), level(sum.z / sum.w), level(sum.w / weights)};
}

}  // namespace

ImageId require_pixels(Engine& engine, const Image& image) {
    EngineState& state = Access::engine_state(engine);
    const ImageId id = Access::optional_image(state, image);
    if (id == none) Access::fail_null("image");
    if (state.images().is_target(id))
        fail(ErrorCode::invalid_argument, "the image is a target, whose pixels only a renderer has");
    return id;
}

void copy_pixels(Engine& engine, const Image& image, Bitmap& out) {
    const ImageId id = require_pixels(engine, image);
    const ImageStore& images = Access::engine_state(engine).images();
    out.resize(images.size(id));
    for (int y = 0; y < out.size.y; ++y) std::ranges::copy(images.row(id, y), out.row(y));
}

glm::ivec2 scaled_within(glm::ivec2 size, double scale, int longest) {
    const double most = static_cast<double>(longest) / std::max(size.x, size.y);
    return glm::max(glm::ivec2(Vec2(size) * std::min(scale, most) + 0.5), 1);
}

Bitmap resampled(const Bitmap& picture, glm::ivec2 size, Filtering filtering) {
    const Vec2 step = Vec2(picture.size) / Vec2(size);
    const bool is_crisp = filtering == Filtering::nearest && step.x <= 1 && step.y <= 1;
    Bitmap result;
    result.resize(size);
    for (glm::ivec2 at{}; at.y < size.y; ++at.y) {
        for (at.x = 0; at.x < size.x; ++at.x) {
            const Vec2 point = (Vec2(at) + 0.5) * step;
            const glm::ivec2 under(point);
            result.row(at.y)[at.x] =
                is_crisp ? picture.row(under.y)[under.x] : smoothed(picture, point, glm::max(step, 1.0));
        }
    }
    return result;
}

Thumbnail thumbnail_of(const Bitmap& picture, glm::ivec2 size) {
    Thumbnail result{size, std::vector(pixel_count(size), Color{0, 0, 0, 255})};
    if (picture.pixels.empty()) return result;
    auto out = result.pixels.begin();
    for (glm::ivec2 at{}; at.y < size.y; ++at.y) {
        for (at.x = 0; at.x < size.x; ++at.x) {
            const glm::ivec2 from = at * picture.size / size;
            const glm::ivec2 to = glm::max(from + 1, (at + 1) * picture.size / size);
            std::size_t red = 0, green = 0, blue = 0;
            for (int y = from.y; y < to.y; ++y) {
                for (const Color pixel : std::span(picture.row(y) + from.x, picture.row(y) + to.x)) {
                    red += pixel.r;
                    green += pixel.g;
                    blue += pixel.b;
                }
            }
            const auto mean = [&](std::size_t sum) {
                return static_cast<std::uint8_t>(sum / pixel_count(to - from));
            };
            *out++ = {mean(red), mean(green), mean(blue), 255};
        }
    }
    return result;
}

}  // namespace strata::detail
