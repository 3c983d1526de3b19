// Text, and drawing over a frame, in pixels.
#include "sdl/studio.hpp"

namespace strata::test {

TEST_CASE("text is drawn exactly within its bounds, however it is aligned") {
    on_each_driver([](Studio& studio) {
        const Instance label = studio.layer.spawn(studio.engine.define({.name = "label"}), {32, 24});
        for (const Align align : {Align::left, Align::center, Align::right}) {
            const Text& text = label.add(Text{
                "HÉ\ng",
                {.color = red, .align = align, .vertical_align = VerticalAlign::center, .outline = blue}});
            const Rect ink = text.bounds({});
            const Picture picture = studio.shoot();
            CHECK(picture.box_of(blue) == Rect{ink.min + Vec2{32, 24}, ink.max + Vec2{32, 24}});
            CHECK(picture.box_of(red).size() == ink.size() - 2.0);
            CHECK(picture.box_of(red).size().x == text.measure().size.x - 1);
        }
    });
}

TEST_CASE("a long text shows the lines in view, the cut ones included") {
    on_each_driver([](Studio& studio) {
        std::string lines;
        for (int line = 0; line < 1000; ++line) lines += "|\n";
        const Instance label = studio.layer.spawn(studio.engine.define({.name = "label"}), {5, -6006});
        label.add(Text{lines, {.color = red}});
        CHECK(studio.shoot().box_of(red) == Rect{{5, 0}, {6, 48}});
        CHECK(studio.layout.stats().draw_calls == 1);
    });
}

TEST_CASE("a canvas over the frame has the screen's, the target's or a layer's coordinates") {
    const auto test = [](Studio& studio) {
        const auto square = [](Color color) {
            return [color](Canvas& canvas) { canvas.fill_rect({{10, 10}, {14, 14}}, color); };
        };
        studio.layout.on_tick([&](double) { studio.camera.move_by({-20, 0}); });
        studio.engine.advance(1.5 / 60);
        studio.shoot();
        studio.renderer.draw_on_screen(square(red));
        studio.renderer.draw_on_target(square(green));
        studio.renderer.draw_on_layer(studio.layer, square(blue));
        const Picture picture = read_picture(studio.sdl);
        CHECK(picture.box_of(red) == Rect{{36, 20}, {44, 28}});
        CHECK(picture.box_of(green) == Rect{{10, 10}, {14, 14}});
        CHECK(picture.box_of(blue) == Rect{{56, 20}, {64, 28}});
        CHECK(studio.layout.stats().draw_calls == 0);
    };
    on_each_driver(test, {64, 48}, {160, 96});
}

}  // namespace strata::test
