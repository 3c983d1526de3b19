// Pausing, stepping, and what a debugging tool reads of time.
#include "support/scene.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Scene, "a paused engine steps only when told to, and does not catch up afterwards") {
    engine.set_paused(true);
    CHECK(engine.paused());
    for (int frame = 0; frame < 10; ++frame) engine.advance(0.1);
    CHECK(engine.tick_count() == 0);
    engine.tick();
    CHECK(engine.tick_count() == 1);
    engine.set_paused(false);
    engine.advance(1.0 / 60);
    CHECK(engine.tick_count() == 2);
}

TEST_CASE_FIXTURE(Scene, "a tick that pauses is the last of its frame") {
    layout.on_tick([&](double) { engine.set_paused(true); });
    engine.advance(5.0 / 60);
    CHECK(engine.tick_count() == 1);
}

TEST_CASE_FIXTURE(Scene, "a point is drawn between two ticks, and at the latest while paused") {
    const Instance box = layer.spawn(red, {0, 0});
    layout.on_tick([=](double) { box.move_by({8, 0}); });
    engine.advance(1.25 / 60);
    CHECK(near(box.drawn_point_at({1, 1}), {7, 5}));
    engine.set_paused(true);
    engine.advance(0.25 / 60);
    CHECK(box.drawn_point_at({1, 1}) == Vec2{13, 5});
}

TEST_CASE_FIXTURE(Scene, "the latest 2,000 frame times are kept, paused or not") {
    CHECK(engine.frame_time() == 0);
    engine.set_paused(true);
    for (int frame = 1; frame <= 2100; ++frame) engine.advance(frame);
    CHECK(engine.frame_time() == 2100);
    CHECK(engine.frame_time(1999) == 101);
    CHECK(engine.frame_time(2000) == 0);
}

}  // namespace strata::test
