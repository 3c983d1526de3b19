#include "render/screen_fit.hpp"

#include "geometry/vector.hpp"

namespace strata::detail {

PixelRect pixels_within(const Rect& rect, const PixelRect& limit) {
    if (limit.empty()) return {limit.corner, {}};
    const Rect bounds = limit.rect();
    const auto first_pixel_from = [&](Vec2 point) {
        const Vec2 inside = lower(upper(point, bounds.min), bounds.max);
        return glm::ivec2{std::ceil(inside.x - 0.5), std::ceil(inside.y - 0.5)};
    };
    const glm::ivec2 corner = first_pixel_from(rect.min);
    return {corner, first_pixel_from(rect.max) - corner};
}

ScreenFit::ScreenFit(glm::ivec2 viewport, const PixelRect& space, Scaling scaling, Vec2 density)
    : area_{space.corner, {}}, density_(density) {
    if (space.empty()) return;
    const Vec2 ratio = Vec2{space.size} / Vec2{viewport};
    scale_ = std::min(ratio.x, ratio.y);
    if (scaling == Scaling::integer && scale_ > 1) scale_ = std::floor(scale_);
    area_.size = pixels_within({{}, Vec2{viewport} * scale_}, {{}, space.size}).size;
    area_.corner += (space.size - area_.size) / 2;
}

}  // namespace strata::detail
