#include "sdl/studio.hpp"

#include "geometry/vector.hpp"

#include <SDL.h>

namespace strata::test {
namespace {

// Keeps the graphics driver loaded from one test to the next, which saves most of their time.
void keep_video_running() {
    static Engine engine;
    static const auto* const app =
        new App{engine, {.size = {1, 1}, .headless = true}};  // outlives SDL's own statics
    REQUIRE(app->sdl_renderer() != nullptr);
}

std::string text(Color color) {
    return doctest::toString(color).c_str();
}

}  // namespace

bool alike(Color a, Color b, int levels) {
    return std::abs(a.r - b.r) <= levels && std::abs(a.g - b.g) <= levels && std::abs(a.b - b.b) <= levels;
}

std::string Picture::mismatch(const std::function<std::optional<Color>(int, int)>& expected,
                              int levels) const {
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const std::optional<Color> color = expected(x, y);
            if (!color || alike(at(x, y), *color, levels)) continue;
            return std::to_string(x) + "," + std::to_string(y) + " is " + text(at(x, y)) + ", not " +
                   text(*color);
        }
    }
    return "";
}

Rect Picture::box_of(Color color) const {
    std::optional<Rect> box;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (!alike(at(x, y), color)) continue;
            const Rect pixel{{x, y}, {x + 1, y + 1}};
            box = detail::merged(box.value_or(pixel), pixel);
        }
    }
    return box.value_or(Rect{});
}

Picture read_picture(SDL_Renderer* sdl) {
    Picture picture;
    detail::read_pixels(sdl, {{}, detail::output_size(sdl)}, picture);
    return picture;
}

Studio::Studio(Driver driver, glm::ivec2 viewport, glm::ivec2 window)
    : engine({.viewport = viewport}), app(engine, {.size = window, .driver = driver.name, .headless = true}) {
    REQUIRE(app.driver() == std::string_view{driver.name});
    // Requiring shaders would compile them at once, and a test uses only one of the two renderers.
    if (driver.shaders == Shaders::off) app.renderer().set_shaders(Shaders::off);
    renderer.set_shaders(driver.shaders);
    // A new window holds whatever its memory did, and a Renderer leaves the bars alone.
    SDL_SetRenderDrawColor(sdl, 0, 0, 0, 255);
    SDL_RenderClear(sdl);
}

Instance Studio::put(Layer on, Image image, Rect where) {
    const Instance instance = on.spawn(sprite, where.center(), {.size = where.size()});
    instance.set_image(image);
    return instance;
}

Picture Studio::shoot(const View& view) {
    renderer.draw(layout, view);
    return read_picture(sdl);
}

void on_each_driver(const std::function<void(Studio&)>& test, glm::ivec2 viewport, glm::ivec2 window) {
    keep_video_running();
    for (const Driver& driver : drivers) {
        INFO("on ", std::string{driver.name},
             std::string{driver.shaders == Shaders::off ? "" : " with shaders"});
        Studio studio{driver, viewport, window};
        test(studio);
    }
}

}  // namespace strata::test
