// Outline fonts on outputs of every resolution.
#include "sdl/allocations.hpp"
#include "sdl/studio.hpp"

#include <strata/ttf.hpp>

namespace strata::test {
namespace {

// With its baseline at a height.
Instance write_line(Studio& studio, std::string_view words, const TextStyle& style, Vec2 pen) {
    const Instance label =
        studio.layer.spawn(studio.sprite, pen - Vec2{0, style.font->ascent() * style.scale});
    label.set_size({});
    label.add(Text{words, style});
    studio.engine.tick();
    return label;
}

Picture shoot_line(Studio& studio, std::string_view words, const TextStyle& style, Vec2 pen) {
    const Instance label = write_line(studio, words, style, pen);
    Picture picture = studio.shoot();
    label.destroy();
    return picture;
}

void check_same(const Picture& picture, const Picture& expected) {
    CHECK(picture.mismatch([&](int x, int y) { return expected.at(x, y); }) == "");
    CHECK(picture.box_of(white).size().x > 20);
}

}  // namespace

TEST_CASE("a small font in a large window is drawn as a large font is, even on a layer that snaps") {
    const char* const words = "Wafer, jé سلام";
    Studio plain("software", {256, 64});
    const Picture expected =
        shoot_line(plain, words, {.font = &load_font(plain.engine, "big", REAL_FONT, {.size = 32})}, {8, 40});
    const auto test = [&](Studio& studio) {
        const Font& font = load_font(studio.engine, "small", REAL_FONT, {.size = 8});
        const Vec2 size = measure_text(studio.engine, words, {.font = &font}).size;
        check_same(shoot_line(studio, words, {.font = &font}, {2.05, 10.1}), expected);
        studio.layer.set_pixel_snap(true);
        check_same(shoot_line(studio, words, {.font = &font}, {2, 10}), expected);
        CHECK(measure_text(studio.engine, words, {.font = &font}).size == size);
    };
    on_each_driver(test, {64, 16}, {256, 64});
}

TEST_CASE("a text that has been drawn follows changes of zoom, scale, angle and words") {
    Studio studio("software", {200, 100});
    const Font& font = load_font(studio.engine, "font", REAL_FONT);
    const Instance label = write_line(studio, "Wharf", {.font = &font, .outline = red}, {80, 55});
    Text& text = label.get<Text>();
    const std::array<std::function<void()>, 4> changes{
        [&] { studio.camera.set_zoom(1.5); },
        [&] { text.set_style({.font = &font, .scale = 1.3, .outline = red}); }, [&] { label.set_angle(10); },
        [&] { text.set_text("Field"); }};
    for (const auto& change : changes) {
        studio.shoot();
        change();
        studio.engine.tick();
        const Picture kept = studio.shoot();
        text = Text(std::string(text.text()), text.style());
        check_same(kept, studio.shoot());
    }
}

TEST_CASE("a pixel font keeps its square pixels, outline and shadow at whole scales") {
    const auto test = [](Studio& studio) {
        const Font& smooth = load_font(studio.engine, "smooth", DISPLAY_FONT);
        const Font& blocky = load_font(studio.engine, "blocky", DISPLAY_FONT, {.smooth = false});
        for (const double scale : {1, 2, 3, 5}) {
            CAPTURE(scale);
            const auto shoot = [&](const Font& font) {
                return shoot_line(studio, "To majq 7♥",
                                  {.font = &font, .scale = scale, .outline = red, .shadow = blue}, {8, 70});
            };
            check_same(shoot(smooth), shoot(blocky));
        }
    };
    on_each_driver(test, {480, 100});
}

TEST_CASE("a glyph that no font has is a hollow box") {
    Studio studio("software");
    const Font& font =
        load_font(studio.engine, "font", NOTO_FONTS "/NotoSansHebrew-Regular.ttf", {.size = 20});
    const Picture picture = shoot_line(studio, "山", {.font = &font}, {0, 30});
    CHECK(picture.box_of(white) == Rect{{2, 13}, {14, 30}});
    CHECK(picture.at(8, 20) == black);
}

TEST_CASE("zooming keeps a bounded number of pictures, and none reaches a save") {
    Studio studio(gl_painter);
    const Font& font = load_font(studio.engine, "font", REAL_FONT);
    write_line(studio, "W", {.font = &font}, {24, 28});
    std::uint64_t most = 0;
    for (int step = 0; step < 30; ++step) {  // their pictures come to 60 MB
        studio.camera.set_zoom(48 + step / 2.0);
        studio.engine.tick();
        studio.shoot();
        most = std::max(most, studio.layout.stats().image_bytes);
    }
    CHECK(most > 2 << 20);
    CHECK(most < 24 << 20);
    studio.camera.set_zoom(1);
    const Snapshot saved = take_snapshot(studio.layout);
    studio.shoot();
    CHECK(take_snapshot(studio.layout) == saved);
}

TEST_CASE("a steady frame of text allocates nothing, even if the text changes") {
    Studio studio(gl_painter, {64, 48}, {160, 120});
    const Font& font = load_font(studio.engine, "font", REAL_FONT, {.size = 8});
    const std::array labels{write_line(studio, "", {.font = &font, .outline = red, .markup = true}, {2, 20}),
                            write_line(studio, "", {.font = &builtin_font(studio.engine)}, {2, 40})};
    const auto lap = [&] {
        for (const char* const words : {"Score\t10 אב", "[color=red]Score 9"}) {
            for (const Instance label : labels) label.get<Text>().set_text(words);
            studio.renderer.draw(studio.layout);
        }
    };
    for (int count = 0; count < 3; ++count) lap();
    CHECK(allocations_in(lap) == 0);
}

}  // namespace strata::test
