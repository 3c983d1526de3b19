#include "sdl/easel.hpp"
#include "support/log_capture.hpp"

using namespace strata;
using namespace strata::test;

namespace {

// A red room with a white corner, and a blue one with a green corner. Half of the first is in the dark.
Layout furnish_rooms(Studio& s) {
    s.layout.set_background(black);
    s.layout.set_ambient(black);
    s.put(s.solid(red), {{0, 0}, {64, 48}});
    s.put(s.solid(white), {{0, 0}, {8, 8}});
    s.put(s.layout.add_layer({.lit = true}), s.solid(white), {{40, 24}, {64, 48}});
    const Layout cave = s.engine.add_layout({.name = "cave", .background = blue});
    s.put(cave.add_layer({}), s.solid(green), {{56, 0}, {64, 8}});
    return cave;
}

Picture frame_in(Studio& s) {
    SDL_SetRenderDrawColor(s.sdl, 0, 0, 0, 255);
    SDL_RenderClear(s.sdl);
    s.renderer.draw();
    return read_picture(s.sdl);
}

void pass_ticks(Studio& s, int count) {
    while (count-- > 0) s.engine.tick();
}

constexpr double eight_ticks = 8.0 / 60;

}  // namespace

TEST_CASE("slides and wipes put both rooms together pixel for pixel, between the bars") {
    const auto test = [](Studio& s) {
        const Layout cave = furnish_rooms(s);
        s.engine.go_to(cave);
        const Picture arriving = frame_in(s);
        const Rect screen = s.renderer.screen_area();
        const std::array<Vec2, 4> ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
        for (std::size_t index = 0; index < 8; ++index) {
            CAPTURE(index);
            const auto direction = static_cast<TransitionDirection>(index % 4);
            const bool slides = index < 4;
            s.engine.go_to(s.layout);
            const Picture leaving = frame_in(s);
            s.engine.go_to(cave, {.transition = slides ? Transition::slide(eight_ticks, direction)
                                                       : Transition::wipe(eight_ticks, direction)});
            pass_ticks(s, 2);
            const Vec2 way = ways[index % 4] * screen.size();
            CHECK(frame_in(s).mismatch([&](int x, int y) {
                const Vec2 pixel{x + 0.5, y + 0.5}, before = pixel - way / 4.0;
                if (!screen.contains(pixel)) return black;
                const glm::ivec2 from{!slides ? pixel : screen.contains(before) ? before : before + way};
                return (screen.contains(before) ? leaving : arriving).at(from.x, from.y);
            }) == "");
        }
        pass_ticks(s, 6);
        CHECK(frame_in(s).pixels == arriving.pixels);
    };
    on_each_driver(test, {64, 48}, {140, 96});
}

TEST_CASE("a slide shows what is carried only in the new room") {
    const auto test = [](Studio& s) {
        const Layout cave = furnish_rooms(s);
        const Instance hero = s.put(s.solid(green), {{24, 8}, {32, 16}});
        s.put(s.solid(green), {{32, 8}, {40, 16}}).set_parent(hero);
        s.engine.go_to(cave, {.transition = Transition::slide(eight_ticks), .carry = {hero}});
        for (const int x : {28, 36}) CHECK(frame_in(s).at(x, 12) == red);
        pass_ticks(s, 8);
        for (const int x : {28, 36}) CHECK(frame_in(s).at(x, 12) == green);
    };
    on_each_driver(test, {64, 48}, {64, 48});
}

TEST_CASE("a fade goes through its colour under the overlays, between ticks too, from a room that is gone") {
    on_each_driver([](Studio& s) {
        const Layout cave = furnish_rooms(s), hud = s.engine.add_layout({});
        s.put(hud.add_layer({}), s.solid(magenta), {{0, 40}, {8, 48}});
        s.engine.add_overlay(hud);
        s.layout.on_tick([&](double) {
            s.engine.go_to(cave, {.transition = Transition::fade(eight_ticks, green)});
            s.engine.remove_layout(s.layout);
        });
        s.engine.advance(1.5 / 60);
        CHECK_COLOR(frame_in(s).at(20, 20), (red));
        s.engine.advance(2.0 / 60);
        CHECK_COLOR(frame_in(s).at(20, 20), ({159, 96, 0}));
        CHECK_COLOR(s.app.thumbnail({64, 48}).pixels.at(0), (blue));
        s.engine.set_paused(true);
        s.engine.advance(1);
        CHECK_COLOR(frame_in(s).at(20, 20), ({127, 128, 0}));
        pass_ticks(s, 4);
        CHECK_COLOR(frame_in(s).at(20, 20), ({0, 128, 127}));
        CHECK_COLOR(frame_in(s).at(4, 44), (magenta));

        // The next starts from that mixture, and a transparent one dissolves.
        const Layout dark = s.engine.add_layout({.background = black});
        s.engine.go_to(dark, {.transition = Transition::fade(eight_ticks, {0, 0, 0, 0})});
        CHECK_COLOR(frame_in(s).at(20, 20), ({0, 128, 127}));
        pass_ticks(s, 2);
        CHECK_COLOR(frame_in(s).at(20, 20), ({0, 96, 95}));
    });
}

TEST_CASE("a transition follows a renderer's viewport, and goes on without a picture that was lost") {
    on_each_driver([](Studio& s) {
        const Layout cave = furnish_rooms(s);
        const SDL_Rect quarter{32, 24, 32, 24};
        SDL_RenderSetViewport(s.sdl, &quarter);
        s.renderer.draw();
        SDL_RenderSetViewport(s.sdl, nullptr);
        s.engine.go_to(cave, {.transition = Transition::fade(eight_ticks, green)});
        CHECK(frame_in(s).box_of(white) == Rect{{0, 0}, {8, 8}});
        reset_device(SDL_RENDER_TARGETS_RESET);
        CHECK(unless_all(frame_in(s), green) == "");
        pass_ticks(s, 9);
        CHECK_COLOR(frame_in(s).at(20, 20), (blue));
    });
}

TEST_CASE("a drawable that throws costs a transition its picture, and not the change of layout") {
    Studio s{"software"};
    const Layout cave = furnish_rooms(s);
    s.put({}, {{0, 0}, {1, 1}}).add(CustomGraphic{[](Canvas&) { throw std::runtime_error("smudged"); }});
    const LogCapture log;
    s.engine.go_to(cave, {.transition = Transition::slide(1)});
    CHECK(log.count("smudged") > 0);
    CHECK_COLOR(frame_in(s).at(20, 20), (blue));
}
