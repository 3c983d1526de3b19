// A small engine drawn into a hidden window, and the pictures that come out.
#pragma once

#include "sdl/calls.hpp"
#include "support/checks.hpp"

#include <strata/strata.hpp>

#include <functional>

namespace strata::test {

inline constexpr Color black{0, 0, 0}, white{}, red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255};
inline constexpr Color magenta{255, 0, 255};

// One of SDL's render drivers, and whether Strata's shaders draw on it.
struct Driver {
    const char* name;
    Shaders shaders = Shaders::off;
};
inline constexpr Driver gl_painter{"opengl", Shaders::required}, geometry_painter{"opengl"};
#ifdef _WIN32
inline constexpr std::array gl_painters{gl_painter};
inline constexpr std::array drivers{Driver{"direct3d"}, Driver{"direct3d11"}, gl_painter, geometry_painter,
                                    Driver{"software"}};
#else
inline constexpr std::array gl_painters{gl_painter, Driver{"opengles2", Shaders::required}};
inline constexpr std::array drivers{gl_painters[0], gl_painters[1], geometry_painter, Driver{"software"}};
#endif

// Graphics hardware may round differently by a level or two.
bool alike(Color a, Color b, int levels = 2);

struct Picture : detail::Bitmap {
    Color at(int x, int y) const { return row(y)[x]; }
    // "" if every pixel is as expected; otherwise the first that is not. No expectation skips a pixel.
    std::string mismatch(const std::function<std::optional<Color>(int x, int y)>& expected,
                         int levels = 2) const;
    // The box around the pixels of a colour.
    Rect box_of(Color color) const;
};

// The whole of SDL's viewport, which must start at the target's corner.
Picture read_picture(SDL_Renderer* sdl);

struct Studio {
    explicit Studio(Driver driver, glm::ivec2 viewport = {64, 48}, glm::ivec2 window = {});
    explicit Studio(const char* driver, glm::ivec2 viewport = {64, 48}, glm::ivec2 window = {})
        : Studio({driver, Shaders::automatic}, viewport, window) {}

    Image solid(Color color) { return engine.make_image({1, 1}, std::array{color}); }
    // Stretched over a rectangle.
    Instance put(Image image, Rect where) { return put(layer, image, where); }
    Instance put(Layer on, Image image, Rect where);
    Picture shoot(const View& view = {});

    Engine engine;
    App app;  // for its window
    SDL_Renderer* sdl = app.sdl_renderer();
    Renderer renderer{engine, sdl};
    Layout layout = engine.add_layout({.name = "test"});
    Layer layer = layout.add_layer({.name = "main"});
    Camera camera = layout.camera();
    ObjectType sprite = engine.define({.name = "sprite", .size = {1, 1}});
};

void on_each_driver(const std::function<void(Studio&)>& test, glm::ivec2 viewport = {64, 48},
                    glm::ivec2 window = {});

}  // namespace strata::test

#define CHECK_COLOR(actual, ...)                                                                             \
    CHECK_MESSAGE(strata::test::alike(actual, strata::Color __VA_ARGS__), "the colour is ", actual)
