#include "support/scene.hpp"

namespace strata::test {

TEST_CASE("a hidden overlay takes only F3, and a visible one its keys up to F8") {
    Engine engine;
    DebugOverlay overlay{engine};
    CHECK_FALSE(overlay.handle_key(Key::f4));
    CHECK(overlay.handle_key(Key::f3));
    CHECK_FALSE(overlay.handle_key(Key::f2));
    CHECK_FALSE(overlay.handle_key(Key::f9));
    CHECK(overlay.handle_key(Key::f5));
    CHECK((overlay.parts() == DebugParts{.collision_cells = true}));
    CHECK(overlay.handle_key(Key::f6));
    CHECK((overlay.parts() == DebugParts{.collision_cells = true, .render_cells = true}));
}

TEST_CASE_FIXTURE(Scene, "of a held key's repeats, only those that step count") {
    DebugOverlay overlay{engine};
    overlay.set_visible(true);
    for (const Key key : {Key::f3, Key::f4, Key::f7}) CHECK(overlay.handle_key(key, true));
    CHECK(overlay.visible());
    CHECK((overlay.parts() == DebugParts{}));
    CHECK_FALSE(engine.paused());
    overlay.handle_key(Key::f8);
    overlay.handle_key(Key::f8, true);
    CHECK(engine.tick_count() == 2);
}

TEST_CASE("destroying the overlay ends a pause that its keys began") {
    Engine engine;
    {
        DebugOverlay overlay{engine};
        for (const Key key : {Key::f3, Key::f7}) overlay.handle_key(key);
        CHECK(engine.paused());
    }
    CHECK_FALSE(engine.paused());
}

TEST_CASE("hiding the overlay leaves a game's own pause alone") {
    Engine engine;
    DebugOverlay overlay{engine};
    engine.set_paused(true);
    for (const Key key : {Key::f3, Key::f8, Key::f3}) overlay.handle_key(key);
    CHECK(engine.paused());
}

}  // namespace strata::test
