// Where the screen lands in a target of another size.
#pragma once

#include <strata/math.hpp>
#include <strata/scaling.hpp>

namespace strata::detail {

// Whole pixels of a render target.
struct PixelRect {
    glm::ivec2 corner{};
    glm::ivec2 size{};

    bool empty() const { return size.x <= 0 || size.y <= 0; }
    Rect rect() const { return {corner, corner + size}; }

    bool operator==(const PixelRect&) const = default;
};

// The pixels of `limit` whose centres lie in `rect`.
PixelRect pixels_within(const Rect& rect, const PixelRect& limit);

// The screen that fills a space under Scaling::expand.
Vec2 expanded_screen(Vec2 viewport, glm::ivec2 space);

class ScreenFit {
public:
    // `density` is the target's pixels per window unit. Any `space` will do, even an empty one.
    ScreenFit(Vec2 screen, const PixelRect& space, Scaling scaling, Vec2 density = {1, 1});

    const PixelRect& area() const { return area_; }
    double scale() const { return scale_; }
    // The same, for a picture that is all screen.
    ScreenFit at_origin() const {
        ScreenFit moved = *this;
        moved.area_.corner = {};
        return moved;
    }

    Vec2 to_target(Vec2 screen) const { return Vec2{area_.corner} + screen * scale_; }
    Vec2 to_window(Vec2 screen) const { return to_target(screen) / density_; }
    Vec2 from_window(Vec2 point) const { return (point * density_ - Vec2{area_.corner}) / scale_; }

private:
    PixelRect area_;
    double scale_ = 1;
    Vec2 density_;
};

}  // namespace strata::detail
