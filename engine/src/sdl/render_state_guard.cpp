#include "sdl/render_state_guard.hpp"

#include <glm/common.hpp>

namespace strata::detail {
namespace {

Rect placed(const SDL_Rect& rect, Vec2 origin, Vec2 scale) {
    const Vec2 corner = origin + Vec2{rect.x, rect.y} * scale;
    return {corner, corner + Vec2{rect.w, rect.h} * scale};
}

}  // namespace

RenderStateGuard::RenderStateGuard(SDL_Renderer* sdl)
    : sdl_(sdl), target_(SDL_GetRenderTarget(sdl)), clipped_(SDL_RenderIsClipEnabled(sdl) == SDL_TRUE) {
    SDL_GetRenderDrawColor(sdl, &color_.r, &color_.g, &color_.b, &color_.a);
    SDL_GetRenderDrawBlendMode(sdl, &blend_);
    SDL_RenderGetLogicalSize(sdl, &logical_size_.x, &logical_size_.y);
    SDL_RenderGetScale(sdl, &scale_.x, &scale_.y);
    SDL_RenderGetViewport(sdl, &scaled_viewport_);
    SDL_RenderGetClipRect(sdl, &scaled_clip_);

    SDL_RenderSetScale(sdl, 1, 1);
    converted_ = (scale_ != glm::vec2{1} || logical_size_ != glm::ivec2{0}) && runs_on_sdl3();
    converted_ ? convert_to_pixels() : measure();
    if (clipped_) SDL_RenderSetClipRect(sdl, nullptr);
}

// SDL2 keeps its rectangles in pixels, and reports them divided by the scale, which is now 1.
void RenderStateGuard::measure() {
    SDL_Rect rect{};
    SDL_RenderGetViewport(sdl_, &rect);
    clip_ = viewport_ = {{rect.x, rect.y}, {rect.w, rect.h}};
    if (!clipped_) return;
    SDL_RenderGetClipRect(sdl_, &rect);
    clip_ = pixels_within(placed(rect, viewport_.corner, {1, 1}), viewport_);
}

// SDL3 keeps them in the game's units. Its logical size is a second scale and a shift, outside the viewport,
// which only switching it off undoes.
void RenderStateGuard::convert_to_pixels() {
    const Vec2 scale{scale_};
    glm::vec2 logical_scale{};
    SDL_RenderGetScale(sdl_, &logical_scale.x, &logical_scale.y);
    scale_ /= logical_scale;
    SDL_RenderSetLogicalSize(sdl_, 0, 0);

    PixelRect shown;
    SDL_GetRendererOutputSize(sdl_, &shown.size.x, &shown.size.y);
    if (logical_size_ != glm::ivec2{0}) {
        const glm::ivec2 size{glm::round(glm::vec2{logical_size_} * logical_scale)};
        shown = {(shown.size - size) / 2, size};
    }
    viewport_ = pixels_within(placed(scaled_viewport_, shown.corner, scale), shown);
    clip_ = clipped_ ? pixels_within(placed(scaled_clip_, viewport_.corner, scale), viewport_) : viewport_;
    const SDL_Rect pixels = to_sdl(viewport_);
    SDL_RenderSetViewport(sdl_, &pixels);
}

RenderStateGuard::~RenderStateGuard() {
    restore_target();
    restore_viewport_and_scale();
    SDL_RenderSetClipRect(sdl_, clipped_ ? &scaled_clip_ : nullptr);
    SDL_SetRenderDrawColor(sdl_, color_.r, color_.g, color_.b, color_.a);
    SDL_SetRenderDrawBlendMode(sdl_, blend_);
}

void RenderStateGuard::restore_target() const {
    if (SDL_GetRenderTarget(sdl_) != target_) SDL_SetRenderTarget(sdl_, target_);
    // Selecting a texture resets its logical size.
    glm::ivec2 logical{};
    SDL_RenderGetLogicalSize(sdl_, &logical.x, &logical.y);
    if (logical != logical_size_) SDL_RenderSetLogicalSize(sdl_, logical_size_.x, logical_size_.y);
}

// Either the viewport was set before the scale and is whole in pixels, or after it and is whole in its units.
void RenderStateGuard::restore_viewport_and_scale() const {
    const SDL_Rect pixels = to_sdl(viewport_);
    SDL_Rect now{};
    SDL_RenderSetScale(sdl_, 1, 1);
    SDL_RenderSetViewport(sdl_, nullptr);
    SDL_RenderGetViewport(sdl_, &now);
    if (!converted_ && SDL_RectEquals(&now, &pixels) == SDL_FALSE) SDL_RenderSetViewport(sdl_, &pixels);
    SDL_RenderSetScale(sdl_, scale_.x, scale_.y);
    SDL_RenderGetViewport(sdl_, &now);
    if (SDL_RectEquals(&now, &scaled_viewport_) == SDL_FALSE) SDL_RenderSetViewport(sdl_, &scaled_viewport_);
}

}  // namespace strata::detail
