// Puts an SDL renderer's drawing state back as it was found, however the scope ends.
#pragma once

#include "sdl/calls.hpp"

namespace strata::detail {

class RenderStateGuard {
public:
    // Leaves SDL drawing in pixels, in the same viewport, with no clip rectangle.
    explicit RenderStateGuard(SDL_Renderer* sdl);
    RenderStateGuard(const RenderStateGuard&) = delete;
    RenderStateGuard& operator=(const RenderStateGuard&) = delete;
    ~RenderStateGuard();

    // Both as they were found, in the target's pixels. The clip lies inside the viewport.
    const PixelRect& viewport() const { return viewport_; }
    const PixelRect& clip() const { return clip_; }

private:
    void measure();
    void convert_to_pixels();
    void restore_target() const;
    void restore_viewport_and_scale() const;

    SDL_Renderer* sdl_;
    SDL_Texture* target_;
    bool clipped_;
    glm::ivec2 logical_size_{};
    glm::vec2 scale_{};
    bool converted_ = false;
    SDL_Rect scaled_viewport_{};
    SDL_Rect scaled_clip_{};
    PixelRect viewport_;
    PixelRect clip_;
    Color color_;
    SDL_BlendMode blend_ = SDL_BLENDMODE_NONE;
};

}  // namespace strata::detail
