#include "sdl/saved_state.hpp"

namespace strata::detail {

SavedState::SavedState(SDL_Renderer* sdl)
    : sdl_(sdl), target_(SDL_GetRenderTarget(sdl)), clipped_(SDL_RenderIsClipEnabled(sdl) == SDL_TRUE) {
    SDL_GetRenderDrawColor(sdl, &color_.r, &color_.g, &color_.b, &color_.a);
    SDL_GetRenderDrawBlendMode(sdl, &blend_);
    SDL_RenderGetLogicalSize(sdl, &logical_size_.x, &logical_size_.y);
    SDL_RenderGetScale(sdl, &scale_.x, &scale_.y);
    SDL_RenderGetViewport(sdl, &scaled_viewport_);
    SDL_RenderGetClipRect(sdl, &scaled_clip_);

    // SDL reports its rectangles divided by the scale and rounded down.
    SDL_RenderSetScale(sdl, 1, 1);
    SDL_Rect rect{};
    SDL_RenderGetViewport(sdl, &rect);
    clip_ = viewport_ = {{rect.x, rect.y}, {rect.w, rect.h}};
    if (clipped_) {
        SDL_RenderGetClipRect(sdl, &rect);
        const Vec2 corner = Vec2{viewport_.corner} + Vec2{rect.x, rect.y};
        clip_ = pixels_within({corner, corner + Vec2{rect.w, rect.h}}, viewport_);
        SDL_RenderSetClipRect(sdl, nullptr);
    }
}

SavedState::~SavedState() {
    restore_target();
    restore_viewport_and_scale();
    SDL_RenderSetClipRect(sdl_, clipped_ ? &scaled_clip_ : nullptr);
    SDL_SetRenderDrawColor(sdl_, color_.r, color_.g, color_.b, color_.a);
    SDL_SetRenderDrawBlendMode(sdl_, blend_);
}

void SavedState::restore_target() const {
    if (SDL_GetRenderTarget(sdl_) != target_) SDL_SetRenderTarget(sdl_, target_);
    // Selecting a texture resets its logical size.
    glm::ivec2 logical{};
    SDL_RenderGetLogicalSize(sdl_, &logical.x, &logical.y);
    if (logical != logical_size_) SDL_RenderSetLogicalSize(sdl_, logical_size_.x, logical_size_.y);
}

// Either the viewport was set before the scale and is whole in pixels, or after it and is whole in its units.
void SavedState::restore_viewport_and_scale() const {
    const SDL_Rect pixels = to_sdl(viewport_);
    SDL_Rect now{};
    SDL_RenderSetScale(sdl_, 1, 1);
    SDL_RenderSetViewport(sdl_, nullptr);
    SDL_RenderGetViewport(sdl_, &now);
    if (SDL_RectEquals(&now, &pixels) == SDL_FALSE) SDL_RenderSetViewport(sdl_, &pixels);
    SDL_RenderSetScale(sdl_, scale_.x, scale_.y);
    SDL_RenderGetViewport(sdl_, &now);
    if (SDL_RectEquals(&now, &scaled_viewport_) == SDL_FALSE) SDL_RenderSetViewport(sdl_, &scaled_viewport_);
}

}  // namespace strata::detail
