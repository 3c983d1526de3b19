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

TEST_CASE("markup colours and moves text, an icon keeps its colours, and hidden characters keep their room") {
    on_each_driver([](Studio& studio) {
        add_icon(studio.engine, "key", studio.solid(green), {4, 4});
        const Instance label = studio.layer.spawn(studio.engine.define({.name = "label"}), {32, 10});
        Text& text = label.add(Text{"I[color=#00f]I[/color][icon=key][color=white][wave=5]I",
                                    {.color = red, .align = Align::center, .markup = true}});
        const Picture whole = studio.shoot();
        CHECK(whole.box_of(blue).size() == whole.box_of(red).size());
        CHECK(whole.box_of(green).size() == Vec2{4, 4});
        CHECK(whole.box_of(green).min.x == 32 + text.character_rect(2).min.x);

        double highest = 48, lowest = 0;
        for (int step = 0; step < 6; ++step) {
            for (int tick = 0; tick < 10; ++tick) studio.engine.tick();
            const double top = studio.shoot().box_of(white).min.y;
            highest = std::min(highest, top);
            lowest = std::max(lowest, top);
        }
        CHECK(lowest - highest >= 8);
        CHECK(highest >= 10 + text.bounds({}).min.y);

        text.set_visible_characters(2);
        const Picture part = studio.shoot();
        CHECK(part.box_of(blue) == whole.box_of(blue));
        CHECK(part.box_of(green) == Rect{});
        CHECK(part.box_of(white) == Rect{});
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
