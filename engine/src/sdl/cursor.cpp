#include "sdl/cursor.hpp"

#include "base/check.hpp"
#include "base/log.hpp"
#include "sdl/resample.hpp"

#include <strata/engine.hpp>

#include <glm/vector_relational.hpp>

namespace strata::detail {
namespace {

// Strata numbers the shapes as SDL does.
static_assert(static_cast<int>(SystemCursor::hand) == SDL_SYSTEM_CURSOR_HAND);

bool video_driver_is(std::string_view name) {
    return name == SDL_GetCurrentVideoDriver();
}

// Windows measures a cursor in pixels, and the others in the window's units.
double cursor_units_per_screen_pixel(const Renderer& renderer, Vec2 screen) {
    if (video_driver_is("windows")) return renderer.screen_area().size().x / screen.x;
    return (renderer.screen_to_window(screen).x - renderer.screen_to_window({}).x) / screen.x;
}

}  // namespace

Cursor::~Cursor() {
    if (shown_.shape == SystemCursor::hidden) SDL_ShowCursor(SDL_ENABLE);
}

void Cursor::set(SystemCursor shape) {
    wanted_.shape = known(shape, SystemCursor::hidden, "a cursor's shape");
    wanted_.picture.resize({});
}

void Cursor::set(const CursorImage& cursor) {
    const glm::ivec2 spot = cursor.hot_spot;
    require_pixels(engine_, cursor.image);
    if (glm::any(glm::lessThan(spot, {0, 0})) || glm::any(glm::greaterThanEqual(spot, cursor.image.size())))
        reject("a cursor's hot spot", "inside its image", Vec2(spot));
    scale_ = positive(cursor.scale, "a cursor's scale");
    copy_pixels(engine_, cursor.image, wanted_.picture);
    wanted_.shape.reset();
    wanted_.filtering = cursor.image.filtering();
    wanted_.hot_spot = spot;
}

void Cursor::update(const Renderer& renderer) {
    if (!wanted_.picture.pixels.empty()) {
        const int longest = video_driver_is("emscripten") ? 128 : 256;  // browsers ignore a larger one
        const double scale = scale_ * cursor_units_per_screen_pixel(renderer, engine_.screen_size());
        wanted_.size = scaled_within(wanted_.picture.size, scale, longest);
    }
    if (wanted_ == shown_) return;
    shown_ = wanted_;
    const bool is_hidden = shown_.shape == SystemCursor::hidden;
    SDL_ShowCursor(is_hidden ? SDL_DISABLE : SDL_ENABLE);
    if (is_hidden) return;

    Owned<SDL_Cursor> made{make()};
    if (made) {
        SDL_SetCursor(made.get());
    } else {
        log_debug(std::string("the cursor stays an arrow: ") + SDL_GetError());
    }
    cursor_ = std::move(made);  // freeing the one in use brings the arrow back
}

SDL_Cursor* Cursor::make() const {
    if (shown_.shape) return SDL_CreateSystemCursor(static_cast<SDL_SystemCursor>(*shown_.shape));
    Bitmap picture = resampled(shown_.picture, shown_.size, shown_.filtering);
    const glm::ivec2 middle = (2 * shown_.hot_spot + 1) * shown_.size / (2 * shown_.picture.size);
    return SDL_CreateColorCursor(surface_of(picture).get(), middle.x, middle.y);
}

}  // namespace strata::detail
