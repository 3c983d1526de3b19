// SDL's objects as owning pointers, and its failures as Errors.
#pragma once

#include "assets/bitmap.hpp"
#include "render/screen_fit.hpp"

#include <SDL_mouse.h>
#include <SDL_render.h>

#include <memory>
#include <string_view>

namespace strata::detail {

struct SdlDeleter {
    void operator()(SDL_Cursor* cursor) const { SDL_FreeCursor(cursor); }
    void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
};

template <class T> using Owned = std::unique_ptr<T, SdlDeleter>;

// Throws `platform`: "cannot <action>: <SDL's reason>".
[[noreturn]] void sdl_failed(std::string_view action);

inline void must(int result, std::string_view action) {
    if (result < 0) sdl_failed(action);
}

template <class T> Owned<T> must_own(T* object, std::string_view action) {
    if (object == nullptr) sdl_failed(action);
    return Owned<T>{object};
}

inline SDL_Rect to_sdl(const PixelRect& rect) {
    return {rect.corner.x, rect.corner.y, rect.size.x, rect.size.y};
}

inline void set_viewport(SDL_Renderer* sdl, const PixelRect& area) {
    const SDL_Rect rect = to_sdl(area);
    must(SDL_RenderSetViewport(sdl, &rect), "set the viewport");
}

// It shares the pixels.
Owned<SDL_Surface> surface_of(Bitmap& bitmap);

// Whether this SDL2 is sdl2-compat, which is SDL3 behind the old interface.
bool runs_on_sdl3();

// Any version of it.
inline bool is_direct3d(std::string_view driver) {
    return driver.starts_with("direct3d");
}

SDL_RendererInfo renderer_info(SDL_Renderer* sdl);

// Direct3D's device can be away, as while the screen is locked. SDL then refuses whatever needs a texture,
// and tells of it only when the device is back.
inline bool has_losable_device(SDL_Renderer* sdl) {
    return is_direct3d(renderer_info(sdl).name);
}

// Of the current target, in pixels.
glm::ivec2 output_size(SDL_Renderer* sdl);

// `area` is in the target's pixels, and must lie inside SDL's viewport.
void read_pixels(SDL_Renderer* sdl, const PixelRect& area, Bitmap& out);

// A side that is too short grows by at least half, within a `limit` that is not zero. A window that is
// dragged has a new size in every frame, and with OpenGL SDL never frees the last target of each size.
glm::ivec2 grown_texture_size(glm::ivec2 size, glm::ivec2 needed, glm::ivec2 limit);

// A texture that is made again when a larger one is needed.
class ScratchTexture {
public:
    ScratchTexture(Uint32 format, SDL_TextureAccess access) : format_(format), access_(access) {}

    SDL_Texture* at_least(SDL_Renderer* sdl, glm::ivec2 size);
    SDL_Texture* get() const { return texture_.get(); }

private:
    Uint32 format_;
    SDL_TextureAccess access_;
    glm::ivec2 size_{};
    Owned<SDL_Texture> texture_;
};

}  // namespace strata::detail
