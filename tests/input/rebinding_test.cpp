#include "input/rig.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE("rebinding replaces only the controls of one device, and names the actions that clash") {
    using Controls = std::vector<Control>;
    using Names = std::vector<std::string>;
    Rig r;
    r.input.define_action("jump", {Key::space, PadButton::south, Key::w});
    r.input.define_action("fire", {MouseButton::left, {PadButton::west, 0}});
    r.input.define_action("fire 2", {{PadButton::west, 1}});

    CHECK(r.input.rebind("jump", MouseButton::left) == Names{"fire"});
    CHECK(r.input.bindings("jump") == Controls{MouseButton::left, PadButton::south});
    CHECK(r.input.rebind("jump", {PadButton::west, 3}) == Names{"fire", "fire 2"});
    CHECK(r.input.bindings("jump") == Controls{MouseButton::left, PadButton::west});
    CHECK(r.input.rebind("fire 2", {PadButton::west, 0}) == Names{"jump"});

    r.input.set_bindings("fire 2", {});
    CHECK(r.input.rebind("fire 2", Key::x).empty());
    r.input.rebind("fire 2", PadButton::north);
    CHECK(r.input.bindings("fire 2") == Controls{Key::x, {PadButton::north, 1}});
    CHECK_ERROR(not_found, "\"fly\"", r.input.rebind("fly", Key::x));
}

TEST_CASE("controls have names for players, and a replay has those of the keyboard that recorded it") {
    Rig r;
    std::string names;
    for (const Control control : std::vector<Control>{Key::w,
                                                      Key::digit_1,
                                                      Key::left_shift,
                                                      Key::comma,
                                                      Key::f11,
                                                      MouseButton::wheel_up,
                                                      {PadButton::south, 1}})
        names += r.input.display_name(control) + "|";
    CHECK(names == "W|1|Left Shift|,|F11|Wheel Up|Pad A|");
    CHECK_ERROR(invalid_argument, "UTF-8", r.input.name_key(Key::w, "\xFF"));

    const Recorder recorder(r.engine);
    r.input.name_key(Key::w, "Z");
    r.tick();
    CHECK(r.input.display_name(Key::w) == "Z");

    Rig other;
    other.input.name_key(Key::w, ",");
    Replayer(other.engine, Recording::from_bytes(recorder.recording().to_bytes())).run();
    CHECK(other.input.display_name(Key::w) == "Z");
    other.tick();
    CHECK(other.input.display_name(Key::w) == ",");
}
