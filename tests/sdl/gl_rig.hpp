// What the tests of the OpenGL painter share.
#pragma once

#include "sdl/easel.hpp"
#include "support/dice.hpp"

#include <SDL.h>
#include <SDL_opengl.h>
// It brings in windows.h, which defines these as nothing.
#undef near
#undef far

// A function of the current context, by the type of its pointer and its name.
#define GL_AS(type, name) reinterpret_cast<type>(SDL_GL_GetProcAddress(#name))
// One of OpenGL 1.3, which the header declares.
#define GL_OLD(name) GL_AS(decltype(&(name)), name)

namespace strata::test {

inline void on_each_gl_painter(const std::function<void(Studio&)>& test) {
    for (const Driver& driver : gl_painters) {
        INFO("on ", std::string{driver.name});
        Studio studio{driver};
        test(studio);
    }
}

// Turned and tinted sprites of every blend, from two pages, on a plain layer and a translucent one.
inline void scatter(Studio& s, int count) {
    Dice random(7);
    const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    const Layer faded = s.layout.add_layer({.name = "faded"});
    faded.set_opacity(0.6);
    const Image crisp = quarters(s);
    const Image smooth = quarters(s, {.filtering = Filtering::linear});
    s.layout.set_background({10, 60, 120});
    for (int i = 0; i < count; ++i) {
        const Vec2 corner = Vec2{30, 22} + random.vector(36);
        const Instance sprite = s.put(random.among({s.layer, faded}), random.among({crisp, smooth}),
                                      {corner, corner + random.real(1, 12)});
        sprite.set_angle(random.among({0.0, random.real(0, 360)}));
        sprite.set_tint({byte(), byte(), byte(), byte()});
        sprite.set_blend(random.among({Blend::normal, Blend::normal, Blend::additive, Blend::multiply}));
    }
}

// "" if a picture comes out the same with shaders and without.
inline std::string unless_painters_agree(Studio& s, const std::function<Picture()>& shoot) {
    s.renderer.set_shaders(Shaders::off);
    const Picture expected = shoot();
    s.renderer.set_shaders(Shaders::required);
    return shoot().mismatch([&](int x, int y) { return expected.at(x, y); });
}

}  // namespace strata::test
