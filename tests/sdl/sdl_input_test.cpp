#include "sdl/desk.hpp"
#include "support/log_capture.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE_FIXTURE(Desk, "keys come from events, repeat without pressing, and come up with the focus") {
    key(SDL_KEYDOWN, SDL_SCANCODE_AUDIOPLAY);  // 261, which must not wrap round to a letter
    key(SDL_KEYDOWN, SDL_SCANCODE_UNKNOWN);
    app.frame();
    CHECK(input.snapshot().keys.held.empty());

    for (const auto& [ours, theirs] : {std::pair{Key::z, SDL_SCANCODE_Z},
                                       {Key::digit_0, SDL_SCANCODE_0},
                                       {Key::caps_lock, SDL_SCANCODE_CAPSLOCK},
                                       {Key::up, SDL_SCANCODE_UP},
                                       {Key::keypad_equals, SDL_SCANCODE_KP_EQUALS},
                                       {Key::f24, SDL_SCANCODE_F24},
                                       {Key::yen, SDL_SCANCODE_INTERNATIONAL3},
                                       {Key::right_meta, SDL_SCANCODE_RGUI}}) {
        key(SDL_KEYDOWN, theirs);
        app.frame();
        CHECK(input.pressed_control() == Control{ours});
    }
    key(SDL_KEYDOWN, SDL_SCANCODE_UP, 1);
    key(SDL_KEYUP, SDL_SCANCODE_Z);
    app.frame();
    CHECK_FALSE(input.pressed(Key::up));
    CHECK(input.pressed_or_repeated(Key::up));
    CHECK(input.released(Key::z));

    push({.window = {SDL_WINDOWEVENT, 0, id + 1, SDL_WINDOWEVENT_FOCUS_LOST, 0, 0, 0, 0, 0}});
    app.frame();
    CHECK(input.down(Key::up));
    tell(SDL_WINDOWEVENT_FOCUS_LOST);
    app.frame();
    CHECK(input.released(Key::up));
}

TEST_CASE_FIXTURE(Desk, "SDL's text input runs only during text entry") {
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
    input.set_text_entry(true);
    app.frame();
    CHECK(SDL_IsTextInputActive() == SDL_TRUE);
    hand_over({.text = {SDL_TEXTINPUT, 0, id, "ñ\xFF!"}});
    app.frame();
    CHECK(input.text() == "ñ�!");
    input.set_text_entry(false);
    app.frame();
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
}

TEST_CASE_FIXTURE(Desk, "the mouse is mapped past the bars, and again when the screen moves under it") {
    push(mouse(SDL_MOUSEBUTTONDOWN, 56, 40));
    SDL_Event wheel{.wheel = {}};
    wheel.wheel.type = SDL_MOUSEWHEEL;
    wheel.wheel.preciseY = 1.5F;
    hand_over(wheel);
    app.frame();
    CHECK(input.pressed(MouseButton::right));
    CHECK(input.pointer() == Vec2{10, 20});
    CHECK(input.wheel() == Vec2{0, 1.5});

    app.set_window_size({160, 120});
    app.frame();
    CHECK(near(input.pointer(), {22.4, 16}));
    app.set_scaling(Scaling::integer);
    app.frame();
    CHECK(input.pointer() == Vec2{20, 14});

    input.move_pointer({1, 1});  // a still mouse does not undo it
    app.frame();
    CHECK(input.pointer() == Vec2{1, 1});
}

TEST_CASE_FIXTURE(Desk, "a game's own loop maps the mouse alike on a dense display and a plain one") {
    Engine game{{.viewport = {640, 480}}};
    int density = 2;
    SdlInput devices{
        game, window, [&](Vec2 point) {
            const detail::PixelRect drawable{{}, glm::ivec2{1280, 720} * density};
            return detail::ScreenFit{{640, 480}, drawable, Scaling::letterbox, Vec2(density)}.from_window(
                point);
        }};
    const auto pointer_at = [&](int x, int y) {
        devices.handle(mouse(SDL_MOUSEMOTION, x, y));
        devices.update();
        game.tick();
        return game.input().pointer();
    };
    for (; density > 0; --density) {
        CHECK(pointer_at(640, 360) == Vec2{320, 240});
        CHECK(pointer_at(160, 0) == Vec2{0, 0});
    }
    CHECK_ERROR(invalid_argument, "SDL_Window", SdlInput{game, nullptr, renderer});
}

TEST_CASE_FIXTURE(Desk, "a logical size, which makes SDL rewrite events, moves nothing") {
    SDL_RenderSetLogicalSize(sdl, 64, 48);
    push(mouse(SDL_MOUSEBUTTONDOWN, 56, 40));
    finger(SDL_FINGERDOWN, 1, 0.25F, 0.5F);
    app.frame();
    CHECK(input.pointer() == Vec2{10, 20});
    REQUIRE(input.touches().size() == 1);
    CHECK(near(input.touches()[0].position, {7, 24}, 1e-4));
}

TEST_CASE_FIXTURE(Desk, "a touch is not also a click, nor a click a touch") {
    finger(SDL_FINGERDOWN, 1, 0.25F, 0.5F);
    finger(SDL_FINGERDOWN, 2, 0.5F, 0.25F);
    finger(SDL_FINGERDOWN, SDL_MOUSE_TOUCHID, 0, 0);
    push(mouse(SDL_MOUSEBUTTONDOWN, 50, 48, SDL_TOUCH_MOUSEID));
    app.frame();
    CHECK(input.snapshot().touches ==
          std::vector<Touch>{{1, {7, 24}, true, true}, {2, {32, 12}, true, true}});
    CHECK(input.snapshot().mouse.held.empty());
    finger(SDL_FINGERUP, 1, 0.5F, 0.5F);
    app.frame();
    CHECK(input.snapshot().touches ==
          std::vector<Touch>{{1, {32, 24}, false, false, true}, {2, {32, 12}, true}});
}

TEST_CASE_FIXTURE(Desk, "a virtual gamepad drives actions, which rest while the window has no focus") {
    input.define_action("jump", {PadButton::south});
    input.define_action("fire", {PadButton::right_trigger});
    input.define_vector("move", VectorDef::standard());
    const VirtualPad pad{1};
    app.frame();
    CHECK(input.pad_connected(pad.number()));
    CHECK_FALSE(input.pressed_control());

    pad.button(SDL_CONTROLLER_BUTTON_A, 1);
    pad.axis(SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    pad.axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    app.frame();
    CHECK(input.pressed("jump"));
    CHECK(input.pressed("fire"));
    CHECK(input.vector("move") == Vec2{0, -1});

    tell(SDL_WINDOWEVENT_FOCUS_LOST);
    app.frame();
    CHECK(input.vector("move") == Vec2{});
    tell(SDL_WINDOWEVENT_FOCUS_GAINED);
    app.frame();
    CHECK(input.vector("move") == Vec2{0, -1});
    CHECK(input.down("jump"));
    CHECK_FALSE(input.pressed("jump"));
}

TEST_CASE_FIXTURE(Desk, "a joystick without a mapping is logged once, and connects when it gets one") {
    const LogCapture log;
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 2, 4, 0);
    std::array<char, 33> guid{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(device), guid.data(), static_cast<int>(guid.size()));
    std::fill_n(guid.begin() + 4, 4, '0');  // a mapping has no checksum of the name there
    app.frame();
    const VirtualPad other{1};
    app.frame();
    CHECK(log.count(guid.data()) == 1);
    const auto connected = [&] {
        return std::ranges::count(input.snapshot().pads, true, &PadState::connected);
    };
    const auto before = connected();

    SDL_GameControllerAddMapping((std::string(guid.data()) + ",Late,a:b0").c_str());
    app.frame();
    CHECK(connected() == before + 1);
    SDL_JoystickDetachVirtual(device);
}

TEST_CASE_FIXTURE(Desk, "the overlay's pause and steps keep no click for later") {
    int clicks = 0;
    layout.on_tick([&](double) { clicks += input.pressed(MouseButton::right); });
    app.debug_overlay().set_visible(true);
    for (const SDL_Scancode next : {SDL_SCANCODE_F7, SDL_SCANCODE_F8, SDL_SCANCODE_F7}) {
        key(SDL_KEYDOWN, next);
        app.frame();
        if (!engine.paused()) break;
        push(mouse(SDL_MOUSEBUTTONDOWN, 50, 50));
        push(mouse(SDL_MOUSEBUTTONUP, 50, 50));
        app.frame();
    }
    CHECK(engine.tick_count() == 2);
    CHECK(clicks == 0);
}

TEST_CASE("a window turns off sdl2-compat's scaling to a Wayland display") {
    const char* const hint = "SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY";
    SDL_SetHint(hint, "1");  // as sdl2-compat does when it is loaded
    const Desk desk;
    CHECK_FALSE(SDL_GetHintBoolean(hint, SDL_TRUE));
}

TEST_CASE_FIXTURE(Desk, "a gamepad keeps its number while others come and go, and gets it back") {
    std::optional<VirtualPad> first{1}, second{2};
    const VirtualPad third{3};
    app.frame();
    const std::array numbers{first->number(), second->number(), third.number()};

    first.reset();
    second.reset();
    third.button(SDL_CONTROLLER_BUTTON_Y, 1);
    app.frame();
    CHECK_FALSE(input.pad_connected(numbers[0]));
    CHECK(input.pressed({PadButton::north, numbers[2]}));

    second.emplace(2);
    app.frame();
    CHECK(input.pad_connected(numbers[1]));
    CHECK_FALSE(input.pad_connected(numbers[0]));
    const VirtualPad stranger{4};
    app.frame();
    CHECK(input.pad_connected(numbers[0]));
}
