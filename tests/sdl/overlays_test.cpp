#include "assets/image_file.hpp"
#include "sdl/studio.hpp"
#include "support/scratch_dir.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE("overlays are drawn over the current layout without their backgrounds, but not in a thumbnail") {
    on_each_driver([](Studio& s) {
        s.layout.set_background(blue);
        for (const auto& [color, left] : {std::pair{red, 0}, {green, 10}}) {
            const Layout overlay = s.engine.add_layout({.background = magenta});
            s.put(overlay.add_layer({.name = "main"}), s.solid(color), {{left, 0}, {left + 20, 48}});
            s.engine.add_overlay(overlay);
        }
        s.renderer.draw();
        CHECK(read_picture(s.sdl).mismatch([](int x, int) {
            return x < 10 ? red : x < 30 ? green : blue;
        }) == "");
        CHECK_COLOR(s.app.thumbnail().pixels.at(0), (blue));
    });
}

TEST_CASE("an expanded screen fills the window from the first frame, and a replay keeps its own shape") {
    const ScratchDir folder;
    const auto shoot = [&](Studio& s) {
        s.app.save_screenshot(folder / "shot.png");
        return Picture{detail::read_image(folder / "shot.png")};
    };
    const auto build = [](Studio& s) {
        s.app.set_scaling(Scaling::expand);
        s.layout.set_background(blue);
        s.put(s.solid(red), {{0, 0}, {4, 4}})
            .add(Anchored{.anchor = Anchor::bottom_right, .offset = {-2, -2}});
    };
    Recording recording;
    {
        Studio s{"software", {64, 48}, {200, 96}};
        build(s);
        s.app.on_draw([&](SDL_Renderer*) {
            s.app.renderer().draw_on_screen([](Canvas& canvas) {
                canvas.fill_rect({{canvas.size().x - 2, 0}, {canvas.size().x, 2}}, green);
            });
        });
        const Recorder& recorder = s.app.record({.hash_interval = 1});
        s.app.frame();
        CHECK(s.engine.screen_size() == Vec2{100, 48});
        CHECK(s.app.renderer().window_to_screen({200, 96}) == Vec2{100, 48});
        CHECK(shoot(s).box_of(blue) == Rect{{0, 0}, {200, 96}});
        CHECK(shoot(s).box_of(red) == Rect{{192, 88}, {200, 96}});
        CHECK(shoot(s).box_of(green) == Rect{{196, 0}, {200, 4}});
        s.app.set_scaling(Scaling::letterbox);
        s.app.frame();
        CHECK(s.engine.screen_size() == Vec2{64, 48});
        s.app.set_scaling(Scaling::expand);
        s.app.set_window_size({64, 96});
        s.app.frame();
        CHECK(s.engine.screen_size() == Vec2{64, 96});
        recording = recorder.recording();
    }
    Studio s{"software", {64, 48}, {1000, 96}};
    build(s);
    CHECK(s.app.renderer().wanted_screen_size() == Vec2{256, 48});
    const Replayer& replayer = s.app.replay(recording);
    s.app.run();
    CHECK(replayer.tick_count() == 3);
    CHECK_FALSE(replayer.divergence());
    CHECK(shoot(s).box_of(red) == Rect{{60, 92}, {64, 96}});
}

TEST_CASE("touch controls are drawn once a finger has been seen, or if they are asked to be") {
    Studio s{"software"};
    s.put({}, {{0, 0}, {20, 20}}).add(TouchStick());
    s.put({}, {{20, 0}, {40, 20}}).add(TouchButton({.label = "A"}));
    s.put({}, {{40, 0}, {60, 20}}).add(TouchButton({.always_shown = true}));
    const auto shown = [&] {
        const Picture picture = s.shoot();
        return std::array{picture.at(10, 10) != black, picture.at(30, 10) != black,
                          picture.at(50, 10) != black};
    };
    CHECK(shown() == std::array{false, false, true});
    s.engine.input().touch(1, {30, 40});
    s.engine.tick();
    CHECK(shown() == std::array{true, true, true});
}
