#include "sdl/window_picture.hpp"

#include "api/access.hpp"
#include "base/scope_guard.hpp"
#include "sdl/calls.hpp"
#include "sdl/render_state_guard.hpp"
#include "sdl/resample.hpp"

#include <strata/debug_overlay.hpp>
#include <strata/renderer.hpp>

#include <glm/common.hpp>

#include <tuple>

namespace strata::detail {

void WindowPicture::draw(bool with_overlays) {
    const auto was_drawing = set_for_scope(drawing_, true);
    const RenderStateGuard found{sdl_};
    SDL_SetRenderDrawColor(sdl_, 0, 0, 0, 255);
    must(SDL_RenderClear(sdl_), "clear the window");
    if (with_overlays) {
        renderer_.draw();
    } else if (const Layout layout = engine_.current()) {
        std::vector<View> views = layout.views();  // one by one, which leaves out a transition
        std::ranges::stable_partition(views, [](const View& view) { return bool(view.into); });
        for (const View& view : views) renderer_.draw(layout, view);
    }
    if (!hooks.empty()) {
        const RenderStateGuard before_hooks{sdl_};
        hooks.call_each(sdl_);
    }
    renderer_.draw(overlay_);
}

// The last frame is undefined once presented, so a screenshot draws its own.
void WindowPicture::draw_uncounted(bool with_overlays) {
    const EngineState::Busy keeps_the_layouts{Access::engine_state(engine_)};
    std::vector<std::tuple<World*, Stats, Timings>> counts;
    for (LayoutState* const layout : Access::engine_state(engine_).layout_states())
        counts.emplace_back(&layout->world, layout->world.stats, layout->world.timings);
    const ScopeGuard put_back{[&] {
        for (const auto& [world, stats, timings] : counts) {
            world->stats = stats;
            world->timings = timings;
        }
    }};
    draw(with_overlays);
}

Bitmap WindowPicture::screenshot(bool with_overlays, Vec2 share) {
    if (!drawing_) draw_uncounted(with_overlays);
    const Rect screen = renderer_.screen_area();
    const PixelRect area =
        pixels_within(Rect::around(screen.center(), screen.size() * share), {screen.min, screen.size()});
    Bitmap picture;
    if (!area.empty()) read_pixels(sdl_, area, picture);
    for (Color& pixel : picture.pixels) pixel.a = 255;  // a window's alpha means nothing
    return picture;
}

Thumbnail WindowPicture::thumbnail(glm::ivec2 within) {
    // The window's size plays no part, since a replay may be watched in another.
    const Vec2 viewport(engine_.config().viewport);
    const Vec2 size = viewport * std::min(within.x / viewport.x, within.y / viewport.y);
    const Vec2 share = viewport / engine_.screen_size();
    return thumbnail_of(screenshot(false, share / std::max(share.x, share.y)),
                        glm::max(glm::ivec2(size + 0.5), 1));
}

}  // namespace strata::detail
