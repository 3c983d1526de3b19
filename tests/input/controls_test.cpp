#include "input/controls.hpp"
#include "support/checks.hpp"

using namespace strata;

TEST_CASE("controls keep their names and numbers") {
    CHECK(to_string(Key::space) == "key:space");
    CHECK(to_string(Key::f24) == "key:f24");
    CHECK(to_string(Key::non_convert) == "key:non_convert");
    CHECK(to_string(Key::right_meta) == "key:right_meta");
    CHECK(to_string(MouseButton::wheel_down) == "mouse:wheel_down");
    CHECK(to_string(PadButton::right_trigger) == "pad:right_trigger");
    CHECK(to_string({PadButton::south, 7}) == "pad7:south");
    CHECK(to_string(Control::any_touch()) == "touch:any");
    CHECK(to_string(PadAxis::left_y) == "axis:left_y");
    CHECK(Control{Key::space}.code == 44);
    CHECK(Control{MouseButton::wheel_down}.code == 8);
    CHECK(Control{PadButton::right_trigger}.code == 30);
}

TEST_CASE("every control and axis comes back from its text") {
    int count = 0;
    for (int code = 0; code < 256; ++code) {
        for (const Control control :
             {Control{static_cast<Key>(code)}, Control{static_cast<MouseButton>(code)},
              Control{static_cast<PadButton>(code)}, Control{static_cast<PadButton>(code), 3}}) {
            if (!detail::exists(control)) continue;
            ++count;
            CHECK(parse_control(to_string(control)) == control);
        }
    }
    CHECK(count == 125 + 9 + 31 + 31);
    CHECK(parse_control("touch:any") == Control::any_touch());
    for (int code = 0; code < 6; ++code) {
        CHECK(parse_pad_axis(to_string(static_cast<PadAxis>(code))) == static_cast<PadAxis>(code));
    }
}

TEST_CASE("parsing forgives case and blanks, and nothing else") {
    CHECK(parse_control(" Key:Left_Shift\r\n") == Control{Key::left_shift});
    for (const char* text : {"", " ", ":", "space", "key:", "key:spac", "mouse:a", "pad8:south",
                             "pad-1:south", "key0:a", "key:a:a", "key:\xFF"}) {
        CHECK_FALSE(parse_control(text));
        CHECK_FALSE(parse_pad_axis(text));
    }
    CHECK_ERROR(invalid_argument, "but is 200", to_string(static_cast<Key>(200)));
    CHECK_ERROR(invalid_argument, "from 0 to 7", to_string({PadButton::south, 8}));
}
