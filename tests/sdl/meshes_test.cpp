#include "sdl/easel.hpp"

namespace strata::test {

TEST_CASE("a mesh shades its corners' colours into each other, in front of what was drawn before it") {
    on_black([](Studio& s) {
        const std::array<MeshVertex, 3> corners{
            {{{0, 0}, {}, red}, {{64, 0}, {}, green}, {{0, 48}, {}, {0, 0, 255, 128}}}};
        const Picture picture = sketch(s, [&](Canvas& canvas) {
            canvas.fill_rect({{0, 0}, {64, 48}}, grey);
            canvas.draw_mesh({}, corners, std::array{0, 2, 1});
            canvas.fill_rect({{0, 0}, {4, 4}}, white);
        });
        CHECK(picture.mismatch([](int x, int y) {
            const double right = (x + 0.5) / 64, down = (y + 0.5) / 48;
            if (x < 4 && y < 4) return white;
            if (right + down > 1) return grey;
            return color_of(glm::dvec4{1 - right - down, right, down / 2, 1} +
                            channels_of(grey) * down / 2.0);
        }) == "");
    });
}

TEST_CASE("a mesh's image repeats, takes the instance's tint and flash, and has no seams") {
    on_black([](Studio& s) {
        const Image image = quarters(s);
        Rect place{{0, 0}, {64, 48}}, uv{{-1, 0.5}, {3, 2.5}};
        const Instance mesh = s.put({}, {{0, 0}, {64, 48}});
        mesh.add(InBox([&](Canvas& canvas) {
            const std::array<MeshVertex, 4> corners{{{place.min, uv.min},
                                                     {{place.max.x, place.min.y}, {uv.max.x, uv.min.y}},
                                                     {place.max, uv.max},
                                                     {{place.min.x, place.max.y}, {uv.min.x, uv.max.y}}}};
            canvas.draw_mesh(image, corners, std::array{0, 1, 2, 0, 2, 3});
        }));
        const auto texel = [](int x, int y) {
            return channels_of(quarter_colors.at(x / 8 % 2 + (y / 12 + 1) % 2 * 2));
        };
        CHECK(s.shoot().mismatch([&](int x, int y) { return color_of(texel(x, y)); }) == "");

        place = {{-64 * 150, 0}, {64 * 150, 48}};
        uv = {{-600, 0.5}, {600, 2.5}};
        mesh.set_opacity(0.5);
        mesh.set_flash({255, 255, 0, 51});
        CHECK(s.shoot().mismatch([&](int x, int y) {
            return color_of(glm::mix(texel(x, y), glm::dvec4{1, 1, 0, 1}, 0.2) / 2.0);
        }) == "");
    });
}

TEST_CASE("a mesh of an image in several pieces is whole") {
    on_black([](Studio& s) {
        const Image wide = image_of(s, {4096, 1}, [](int x, int) { return x < 3072 ? red : green; });
        const std::array<MeshVertex, 3> corners{{{{0, 0}, {0, 0}}, {{64, 0}, {1, 0}}, {{64, 4800}, {1, 1}}}};
        const Picture picture =
            sketch(s, [&](Canvas& canvas) { canvas.draw_mesh(wide, corners, std::array{0, 1, 2}); });
        CHECK(picture.mismatch([](int x, int) {
            return x == 0 ? std::nullopt : std::optional(x < 48 ? red : green);
        }) == "");
    });
}

TEST_CASE("a bad mesh is refused") {
    Studio s("software");
    std::array<MeshVertex, 3> corners{{{{0, 0}}, {{9, 0}}, {{0, 9}}}};
    const auto draw = [&](std::vector<int> indices) {
        s.renderer.draw_on_screen([&](Canvas& canvas) { canvas.draw_mesh(quarters(s), corners, indices); });
    };
    CHECK_ERROR(invalid_argument, "multiple of 3", draw({0, 1}));
    CHECK_ERROR(invalid_argument, "one of the 3 vertices, but is 3", draw({0, 1, 3}));
    CHECK_ERROR(invalid_argument, "but is -1", draw({0, 1, -1}));
    corners[1].uv = {1e300, 1};
    CHECK_ERROR(limit_exceeded, "4,096 copies", draw({0, 1, 2}));
    corners[1].position.x = not_a_number;
    CHECK_ERROR(invalid_argument, "position must be finite", draw({0, 1, 2}));
}

}  // namespace strata::test
