// What a transition does to ticks and saves. Its pictures are tested in sdl/.
#include "support/scene.hpp"

namespace strata::test {
namespace {

struct TwoRooms : Scene {
    // How many ticks a layout has had.
    static long ticks_of(Layout of) { return std::lround(of.unscaled_time() * 60); }

    Layout cave = engine.add_layout({.name = "cave"});
    GoToOptions six_ticks{.transition = Transition::fade(0.1)};
};

}  // namespace

TEST_CASE_FIXTURE(TwoRooms, "a transition holds the new layout after one tick, and not the overlays") {
    const Layout hud = engine.add_layout({});
    engine.add_overlay(hud);
    cave.set_time_scale(0.1);
    int releases = 0;
    cave.on_tick([&](double) { releases += engine.input().released(Key::a); });
    engine.input().press(Key::a);
    in_tick([&] {
        engine.go_to(cave, six_ticks);
        engine.remove_layout(layout);
        CHECK_FALSE(engine.transition_progress());
    });
    CHECK((engine.current() == cave && !layout));
    CHECK(engine.transition_progress() == 0);
    tick(3);
    engine.input().release(Key::a);
    CHECK(engine.transition_progress() == 0.5);
    tick(3);
    CHECK_FALSE(engine.transition_progress());
    CHECK((ticks_of(cave) == 1 && ticks_of(hud) == 7 && releases == 0));
    tick();
    CHECK((ticks_of(cave) == 2 && releases == 1));
}

TEST_CASE_FIXTURE(TwoRooms, "a transition gives way to another, and to a cut to elsewhere") {
    engine.go_to(cave, six_ticks);
    tick(3);
    engine.go_to(cave);
    CHECK(engine.transition_progress() == 0.5);
    engine.go_to(cave, six_ticks);
    tick(3);
    CHECK((engine.transition_progress() == 0.5 && ticks_of(cave) == 2));
    engine.go_to(layout);
    engine.go_to(cave);
    CHECK_FALSE(engine.transition_progress());

    six_ticks.transition.pauses = false;
    engine.go_to(layout, six_ticks);
    tick(3);
    CHECK((engine.transition_progress() == 0.5 && ticks_of(layout) == 3));
    engine.go_to(cave, {.transition = Transition::wipe(0)});
    CHECK_FALSE(engine.transition_progress());
    CHECK_ERROR(invalid_argument, "duration", engine.go_to(layout, {.transition = Transition::slide(-1)}));
    CHECK(engine.current() == cave);
}

TEST_CASE_FIXTURE(TwoRooms, "a transition is saved and hashed while it lasts, and a load replaces it") {
    engine.go_to(cave);
    const std::uint64_t without = state_hash(engine);
    const Snapshot before = take_snapshot(engine);
    engine.go_to(cave, six_ticks);
    CHECK(state_hash(engine) != without);
    tick(2);
    const Snapshot during = take_snapshot(engine);
    tick(6);
    const std::uint64_t after = state_hash(engine);

    restore_game(engine, during);
    const auto refuse = [](Layout) { throw Error(ErrorCode::not_found, "no"); };
    CHECK_ERROR(not_found, "no", restore_game(engine, before, refuse));
    tick();
    CHECK(engine.transition_progress() == 0.5);
    tick(5);
    CHECK(state_hash(engine) == after);

    engine.go_to(engine.current(), six_ticks);
    restore_game(engine, before);
    CHECK(state_hash(engine) == without);
    tick(3);
    CHECK(state_hash(engine) == after);
}

}  // namespace strata::test
