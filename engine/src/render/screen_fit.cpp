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

Vec2 expanded_screen(Vec2 viewport, glm::ivec2 space) {
    constexpr double most = 4;  // or a window that is a sliver would wake a whole level
    const Vec2 ratio = Vec2{space} / viewport;
    const int grows = ratio.x > ratio.y ? 0 : 1;
    if (std::min(space.x, space.y) > 0 && ratio.x != ratio.y)
        viewport[grows] =
            std::min(space[grows] * viewport[1 - grows] / space[1 - grows], viewport[grows] * most);
    return viewport;
}

ScreenFit::ScreenFit(Vec2 screen, const PixelRect& space, Scaling scaling, Vec2 density)
    : area_{space.corner, {}}, density_(density) {
    if (space.empty()) return;
    const Vec2 ratio = Vec2{space.size} / screen;
    scale_ = std::min(ratio.x, ratio.y);
    if (scaling == Scaling::integer && scale_ > 1) scale_ = std::floor(scale_);
    area_.size = pixels_within({{}, screen * scale_}, {{}, space.size}).size;
    area_.corner += (space.size - area_.size) / 2;
}

}  // namespace strata::detail
