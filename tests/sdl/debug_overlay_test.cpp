#include "debug/frame_meter.hpp"
#include "debug/palette.hpp"
#include "sdl/studio.hpp"

#include <SDL_events.h>

#include <cstring>

namespace strata::test {
namespace {

void tap(App& app, SDL_Scancode key) {
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
        SDL_Event event{};
        event.type = type;
        event.key.keysym.scancode = key;
        SDL_PushEvent(&event);
    }
    app.frame();
}

}  // namespace

TEST_CASE("the overlay's keys pause and step, work while paused, and never reach the game") {
    Studio studio{"software"};
    const auto ticks = [&] { return studio.engine.tick_count(); };
    tap(studio.app, SDL_SCANCODE_F7);
    CHECK(studio.engine.input().pressed(Key::f7));  // the game's, while the overlay is hidden
    tap(studio.app, SDL_SCANCODE_F3);
    CHECK_FALSE(studio.engine.input().pressed(Key::f3));
    tap(studio.app, SDL_SCANCODE_F7);
    tap(studio.app, SDL_SCANCODE_F4);
    CHECK(studio.app.debug_overlay().parts().shapes);
    CHECK(ticks() == 2);
    tap(studio.app, SDL_SCANCODE_F8);
    CHECK(ticks() == 3);
    tap(studio.app, SDL_SCANCODE_F3);
    CHECK(ticks() == 4);

    studio.app.debug_overlay().set_keys_enabled(false);
    tap(studio.app, SDL_SCANCODE_F3);
    CHECK_FALSE(studio.app.debug_overlay().visible());
}

TEST_CASE("the overlay changes neither the game nor its counters") {
    const auto play = [](bool shown) {
        Studio studio{"software", {320, 200}};
        studio.app.debug_overlay().set_visible(shown);
        studio.app.debug_overlay().set_parts({true, true, true, true});
        studio.layer.set_render_cells(RenderCells::on);
        const Instance box = studio.put(studio.solid(red), {{5, 5}, {15, 15}});
        studio.layout.on_tick([&](double) { box.move_by(studio.layout.random().direction()); });
        for (int frame = 0; frame < 3; ++frame) studio.app.frame();
        Stats stats = studio.layout.stats();
        stats.image_bytes = 0;  // its font takes memory
        const std::uint64_t next_seed = studio.engine.add_layout({.name = "next"}).random().state();
        return std::pair{stats,
                         std::tuple{box.position(), studio.layer.spawn(studio.sprite, {}).id(), next_seed}};
    };
    const auto [plain_stats, plain] = play(false);
    const auto [stats, watched] = play(true);
    CHECK((plain == watched));
    CHECK(std::memcmp(&stats, &plain_stats, sizeof stats) == 0);
    CHECK(stats.cell_count == 0);
}

TEST_CASE("a hidden instance's shape is drawn where the frame has it") {
    on_each_driver([](Studio& studio) {
        const Instance wall = studio.put(Image{}, {{10, 10}, {20, 30}});
        wall.set_visible(false);
        studio.layout.on_tick([=](double) { wall.move_by({20, 0}); });
        studio.engine.advance(1.5 / 60);
        DebugOverlay overlay{studio.engine};
        overlay.set_parts({.panel = false, .shapes = true});
        overlay.set_visible(true);
        studio.shoot();
        studio.renderer.draw(overlay);
        const Rect drawn = read_picture(studio.sdl).box_of(detail::palette::shapes);
        CHECK(near(drawn.min, {20, 10}, 1.01));
        CHECK(near(drawn.max, {30, 30}, 1.01));
    });
}

TEST_CASE("the overlay shows one frame's counters when frames outnumber ticks") {
    Studio studio{"software"};
    studio.put(studio.solid(red), {{5, 5}, {15, 15}});
    detail::FrameMeter meter;
    for (int frame = 0; frame < 6; ++frame) {
        if (frame == 3) studio.engine.tick();
        studio.shoot();
        meter.sample(studio.layout);
        CHECK(meter.stats().instances_drawn == 1);
    }
}

}  // namespace strata::test
