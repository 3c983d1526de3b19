// What the tests of drawables share.
#pragma once

#include "sdl/studio.hpp"
#include "support/scene.hpp"

#include <SDL_events.h>
#include <glm/vec4.hpp>

namespace strata::test {

inline constexpr Color half_white{255, 255, 255, 128}, grey{128, 128, 128};

// Like CustomGraphic, but in the instance's own coordinates.
struct InBox : Drawable {
    explicit InBox(std::function<void(Canvas&)> function) : fn(std::move(function)) {}
    void draw(Canvas& canvas) const override { fn(canvas); }

    std::function<void(Canvas&)> fn;
};

// A studio with a black background.
inline void on_black(const std::function<void(Studio&)>& test) {
    on_each_driver([&](Studio& s) {
        s.layout.set_background(black);
        test(s);
    });
}

// A picture of what a function draws in the layer's coordinates.
inline Picture sketch(Studio& s, std::function<void(Canvas&)> fn) {
    const Instance instance = s.put({}, {{0, 0}, {1, 1}});
    instance.add(CustomGraphic{std::move(fn)});
    Picture picture = s.shoot();
    instance.destroy();
    return picture;
}

// Red and green above blue and white.
inline constexpr std::array quarter_colors{red, green, blue, white};
inline Image quarters(Studio& s, const ImageDef& def = {}) {
    return s.engine.make_image({2, 2}, quarter_colors, def);
}

inline Image image_of(Studio& s, glm::ivec2 size, const std::function<Color(int, int)>& color,
                      const ImageDef& def = {}) {
    std::vector<Color> pixels;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) pixels.push_back(color(x, y));
    }
    return s.engine.make_image(size, pixels, def);
}

// From channels that run from 0 to 1.
inline Color color_of(glm::dvec4 channels) {
    const glm::vec<4, std::uint8_t> whole{glm::clamp(channels, 0.0, 1.0) * 255.0 + 0.5};
    return {whole.r, whole.g, whole.b, whole.a};
}
inline glm::dvec4 channels_of(Color color) {
    return glm::dvec4{color.r, color.g, color.b, color.a} / 255.0;
}

// Has every renderer give up its painter, as SDL does when a device is lost.
inline void reset_device(Uint32 kind = SDL_RENDER_DEVICE_RESET) {
    SDL_Event event{};
    event.type = kind;
    SDL_PushEvent(&event);
}

inline std::string unless_all(const Picture& picture, Color color) {
    return picture.mismatch([&](int, int) { return color; });
}

}  // namespace strata::test
