// Blends, masks and clips against a model that knows only the formulas.
#include "sdl/easel.hpp"
#include "support/dice.hpp"

namespace strata::test {
namespace {

// What a stack of things does to whatever is behind it: adds `color` to what it lets `through`.
struct Film {
    glm::dvec4 color{0};
    glm::dvec4 through{1};

    void apply(Blend blend, glm::dvec4 s) {
        const double alpha = color.a;
        const glm::dvec4 kept = blend == Blend::multiply ? s + 1.0 - s.a
                                : blend == Blend::screen ? 1.0 - s
                                                         : glm::dvec4{blend == Blend::additive ? 1 : 1 - s.a};
        const double added = blend == Blend::multiply || blend == Blend::erase ? 0
                             : blend == Blend::atop                            ? alpha
                                                                               : 1;
        color = glm::min(color * kept + s * added, 1.0);
        if (blend != Blend::normal && blend != Blend::erase) color.a = alpha;
        if (blend != Blend::atop) through = through * kept + (blend == Blend::erase ? s.a : 0);
    }
};

glm::dvec4 with_its_alpha(Color color) {
    return channels_of({color.r, color.g, color.b, 255}) * (color.a / 255.0);
}

struct Patch {
    Rect where;
    Color color;
    Blend blend;
};

Film film_at(const std::vector<Patch>& patches, Vec2 p) {
    Film film;
    for (const Patch& patch : patches) {
        if (patch.where.contains(p)) film.apply(patch.blend, with_its_alpha(patch.color));
    }
    return film;
}

std::vector<Patch> scatter_patches(Studio& s, Layer layer, Dice& dice, std::initializer_list<Blend> blends) {
    const auto byte = [&] { return static_cast<std::uint8_t>(dice.below(256)); };
    std::vector<Patch> patches;
    for (int count = 0; count < 8; ++count) {
        const Vec2 corner(dice.below(50), dice.below(36));
        patches.push_back({{corner, corner + Vec2(8 + dice.below(30), 8 + dice.below(24))},
                           {byte(), byte(), byte(), dice.among<std::uint8_t>({255, byte()})},
                           dice.among(blends)});
        s.put(layer, s.solid(patches.back().color), patches.back().where).set_blend(patches.back().blend);
    }
    return patches;
}

}  // namespace

TEST_CASE("sprites of every blend follow the formulas on plain, translucent, masked and clipped layers") {
    using enum Blend;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        on_each_driver(
            [&](Studio& s) {
                Dice dice(seed);
                const Color background{90, 140, 60};
                s.layout.set_background(background);
                // Light that is added would be cut off at white sooner or later than in the model.
                const std::vector patches =
                    seed % 2 == 0
                        ? scatter_patches(s, s.layer, dice, {normal, multiply, screen})
                        : scatter_patches(s, s.layer, dice, {normal, multiply, screen, erase, atop});
                const Layer mask = s.layout.add_layer({.opacity = 0.9, .visible = false});
                const std::vector holes = scatter_patches(s, mask, dice, {normal, normal, erase});
                const bool is_masked = seed / 2 % 2 == 1;
                const Rect clip = seed >= 4 ? Rect{{5, 7}, {50, 30}} : Rect{{0, 0}, {64, 48}};
                if (is_masked) s.layer.set_mask(mask);
                if (seed >= 4) s.layer.set_clip(clip);
                s.layer.set_opacity(seed >= 6 ? 0.7 : 1);
                CHECK(s.shoot().mismatch(
                          [&](int x, int y) {
                              const Vec2 p = (Vec2{x, y} + 0.5) / 2.0;
                              const Film film = film_at(patches, p);
                              const double share =
                                  !clip.contains(p)
                                      ? 0
                                      : s.layer.opacity() * (is_masked ? 0.9 * film_at(holes, p).color.a : 1);
                              return color_of(glm::mix(channels_of(background),
                                                       channels_of(background) * film.through + film.color,
                                                       share));
                          },
                          4) == "");
            },
            {64, 48}, {128, 96});
    }
}

TEST_CASE("a layer's blend applies to it as one picture") {
    on_each_driver([](Studio& s) {
        Dice dice(5);
        const Color background{30, 80, 160};
        s.layout.set_background(background);
        const std::vector behind = scatter_patches(s, s.layer, dice, {Blend::normal});
        const Layer layer = s.layout.add_layer({.opacity = 0.8});
        const std::vector own = scatter_patches(s, layer, dice, {Blend::normal, Blend::normal, Blend::erase});
        s.put(s.layout.add_layer({}), s.solid(red), {{0, 0}, {64, 2}});
        for (int number = 0; number <= static_cast<int>(Blend::atop); ++number) {
            CAPTURE(number);
            layer.set_blend(static_cast<Blend>(number));
            CHECK(s.shoot().mismatch(
                      [&](int x, int y) {
                          const Vec2 p = Vec2{x, y} + 0.5;
                          Film film = film_at(behind, p);
                          film.apply(layer.blend(), film_at(own, p).color * 0.8);
                          return y < 2 ? red : color_of(channels_of(background) * film.through + film.color);
                      },
                      4) == "");
        }
    });
}

TEST_CASE("a mask that is shown is drawn too, and masks multiply along a chain") {
    on_black([](Studio& s) {
        const Layer water = s.layout.add_layer({}), window = s.layout.add_layer({.visible = false});
        s.put(water, s.solid(blue), {{0, 24}, {64, 48}});
        s.put(window, s.solid(white), {{0, 0}, {32, 48}});
        s.put(s.solid(red), {{16, 0}, {48, 48}});
        s.layer.move_to_top();
        s.layer.set_mask(water);
        water.set_mask(window);
        CHECK(s.shoot().mismatch([](int x, int y) {
            return y < 24 || x >= 32 ? black : x < 16 ? blue : red;
        }) == "");
        CHECK_ERROR(invalid_argument, "would mask itself", window.set_mask(s.layer));
        CHECK(s.layer.mask() == water);

        s.layer.set_mask({});
        CHECK_COLOR(s.shoot().at(40, 5), {255, 0, 0});
    });
}

TEST_CASE("layers that follow each other still share a draw call") {
    on_each_driver([](Studio& s) {
        const Image image = s.solid(red);
        for (int count = 0; count < 4; ++count) s.put(s.layout.add_layer({}), image, {{0, 0}, {8, 8}});
        s.shoot();
        CHECK(s.layout.stats().draw_calls == 1);
    });
}

}  // namespace strata::test
