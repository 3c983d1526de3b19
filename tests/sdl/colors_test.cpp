// What colour a pixel gets. Expected values come from the formulas in docs/reference/drawing.md.
#include "sdl/studio.hpp"

using namespace strata;
using namespace strata::test;

namespace {

constexpr Rect patch{{0, 0}, {16, 16}};

template <class Formula> Color each_channel(Formula formula) {
    const auto level = [&](std::uint8_t Color::* channel) {
        const double value = formula([=](Color color) { return color.*channel / 255.0; });
        return std::uint8_t(std::lround(std::min(value, 1.0) * 255));
    };
    return {level(&Color::r), level(&Color::g), level(&Color::b)};
}

double blended(Blend blend, double source, double alpha, double behind) {
    if (blend == Blend::additive) return behind + source * alpha;
    return std::lerp(behind, blend == Blend::multiply ? behind * source : source, alpha);
}

}  // namespace

TEST_CASE("blend, tint, opacity and layer opacity combine by their formulas") {
    on_each_driver([](Studio& s) {
        const Color behind{40, 120, 200};
        const Color texel{220, 160, 60, 200};
        const Color tint{255, 128, 200, 230};
        s.layout.set_background(behind);
        const Instance sprite = s.put(s.engine.make_image({1, 1}, std::array{texel}), patch);
        sprite.set_tint(tint);
        for (const Blend blend : {Blend::normal, Blend::additive, Blend::multiply}) {
            for (const double opacity : {1.0, 0.4, 0.0}) {
                for (const double group : {1.0, 0.6}) {
                    INFO(int(blend), " ", opacity, " ", group);
                    sprite.set_blend(blend);
                    sprite.set_opacity(opacity);
                    s.layer.set_opacity(group);
                    const double alpha = texel.a / 255.0 * tint.a / 255.0 * opacity * group;
                    const Picture picture = s.shoot();
                    CHECK_COLOR(picture.at(8, 8), (each_channel([&](auto of) {
                                    return blended(blend, of(texel) * of(tint), alpha, of(behind));
                                })));
                    CHECK_COLOR(picture.at(30, 30), (behind));
                }
            }
        }
    });
}

TEST_CASE("a flash replaces colours by its strength and keeps the outline") {
    on_each_driver([](Studio& s) {
        const Color behind{0, 60, 90};
        const Color texel{200, 20, 0, 180};
        s.layout.set_background(behind);
        const Instance sprite =
            s.put(s.engine.make_image({2, 1}, std::array{texel, Color{9, 9, 9, 0}}), patch);
        sprite.set_opacity(0.8);
        for (const Blend blend : {Blend::normal, Blend::additive}) {
            for (const Color flash : {Color{50, 255, 100, 255}, Color{255, 255, 255, 100}}) {
                sprite.set_blend(blend);
                sprite.set_flash(flash);
                const Picture picture = s.shoot();
                CHECK_COLOR(picture.at(3, 8), (each_channel([&](auto of) {
                                const double source = std::lerp(of(texel), of(flash), flash.a / 255.0);
                                return blended(blend, source, texel.a / 255.0 * 0.8, of(behind));
                            })));
                CHECK_COLOR(picture.at(12, 8), (behind));
            }
        }
    });
}

TEST_CASE("a translucent layer applies alpha once, to the layer as one picture") {
    on_each_driver([](Studio& s) {
        s.layer.set_opacity(0.5);
        s.put(s.solid(red), patch);
        s.put(s.solid(red), {{8, 0}, {24, 16}});
        const Layer nearly_opaque = s.layout.add_layer({.name = "offscreen", .opacity = 254 / 255.0});
        s.put(nearly_opaque, s.solid({255, 255, 255, 128}), {{40, 0}, {50, 10}});
        const Picture picture = s.shoot();
        CHECK(picture.box_of({128, 0, 0}) == Rect{{0, 0}, {24, 16}});
        CHECK_COLOR(picture.at(12, 8), ({128, 0, 0}));
        CHECK_COLOR(picture.at(45, 5), ({128, 128, 128}));
    });
}

TEST_CASE("linear filtering blends texels, and transparent ones leave no fringe") {
    on_each_driver([](Studio& s) {
        const std::array texels{green, Color{255, 0, 255, 0}};
        s.put(s.engine.make_image({2, 1}, texels, {Filtering::linear}), {{0, 0}, {64, 48}});
        CHECK(s.shoot().mismatch([](int x, int) {
            return Color{0, std::uint8_t(std::lround(255 * std::clamp((48 - (x + 0.5)) / 32, 0.0, 1.0))), 0};
        }) == "");
    });
}

TEST_CASE("an unscaled image is copied exactly: at a half pixel, flipped, and filtered at a whole one") {
    on_each_driver([](Studio& s) {
        const auto texel = [](int x, int y) {
            return Color{std::uint8_t(x % 2 * 255), std::uint8_t(y * 16), 255};
        };
        std::vector<Color> texels(15 * 15);
        for (int i = 0; i < 15 * 15; ++i) texels[std::size_t(i)] = texel(i % 15, i / 15);
        s.put(s.engine.make_image({15, 15}, texels), {{0.5, 0.5}, {15.5, 15.5}});
        s.put(s.engine.make_image({15, 15}, texels), {{15.5, 0.5}, {30.5, 15.5}}).set_flip(false, true);
        s.put(s.engine.make_image({15, 15}, texels, {Filtering::linear}), {{30, 0}, {45, 15}});
        CHECK(s.shoot().mismatch([&](int x, int y) {
            return x >= 45 || y >= 15 ? black : texel(x % 15, x / 15 == 1 ? 14 - y : y);
        }) == "");
    });
}

TEST_CASE("eight interleaved images are one draw call, in Z order") {
    on_each_driver([](Studio& s) {
        const auto color = [](int i) { return Color{std::uint8_t(i % 8 * 30), 99, 0}; };
        std::vector<Image> images(8);
        for (int i = 0; i < 8; ++i) images[std::size_t(i)] = s.solid(color(i));
        for (int i = 0; i < 64; ++i) s.put(images[std::size_t(i % 8)], {{i, 0}, {i + 20, 48}});
        CHECK(s.shoot().mismatch([&](int x, int) { return color(x); }) == "");
        CHECK(s.layout.stats().draw_calls == 1);
        CHECK(s.layout.stats().instances_drawn == 64);
    });
}
