// A window to send events to, and gamepads to plug in.
#pragma once

#include "sdl/studio.hpp"

#include <SDL.h>

namespace strata::test {

// A 64 by 48 screen, twice its size in the middle of the window, with bars 36 wide.
struct Desk : Studio {
    Desk() : Studio("software", {64, 48}, {200, 96}) {}

    static void push(SDL_Event event) { REQUIRE(SDL_PushEvent(&event) == 1); }
    // sdl2-compat lets no program push text, or a fraction of a wheel's notch.
    void hand_over(const SDL_Event& event) {
        if (!direct) direct.emplace(engine, window, renderer);
        direct->handle(event);
    }
    void tell(SDL_WindowEventID what) const {
        SDL_Event event{};
        event.window.type = SDL_WINDOWEVENT;
        event.window.windowID = id;
        event.window.event = static_cast<Uint8>(what);
        push(event);
    }
    void key(Uint32 type, SDL_Scancode code, Uint8 repeat = 0) const {
        SDL_Event event{};
        event.key.type = type;
        event.key.windowID = id;
        event.key.repeat = repeat;
        event.key.keysym.scancode = code;
        push(event);
    }
    SDL_Event mouse(Uint32 type, int x, int y, Uint32 which = 0) const {
        SDL_Event event{};
        event.button = {type, 0, id, which, SDL_BUTTON_RIGHT, 0, 1, 0, x, y};  // a motion has the same layout
        return event;
    }
    void finger(Uint32 type, SDL_TouchID device, float x, float y) const {
        SDL_Event event{};
        event.tfinger = {type, 0, device, 0, x, y, 0, 0, 1, id};
        push(event);
    }

    Input input = engine.input();
    SDL_Window* window = SDL_RenderGetWindow(sdl);
    Uint32 id = SDL_GetWindowID(window);
    std::optional<SdlInput> direct;
};

class VirtualPad {
public:
    explicit VirtualPad(Uint16 product, SDL_JoystickType type = SDL_JOYSTICK_TYPE_GAMECONTROLLER) {
        // A hidden window never has the focus.
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        SDL_VirtualJoystickDesc model{};
        model.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        model.type = static_cast<Uint16>(type);
        model.naxes = SDL_CONTROLLER_AXIS_MAX;
        model.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        model.vendor_id = 0xF055;
        model.product_id = product;
        model.userdata = &motors;
        model.Rumble = [](void* speeds, Uint16 low, Uint16 high) {
            *static_cast<glm::ivec2*>(speeds) = {low, high};
            return 0;
        };
        joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&model));
        REQUIRE(joystick_ != nullptr);
        axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;
    ~VirtualPad() {
        for (int device = 0; device < SDL_NumJoysticks(); ++device) {
            if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(joystick_)) {
                SDL_JoystickDetachVirtual(device);
            }
        }
        SDL_JoystickClose(joystick_);
    }

    void button(int which, Uint8 state) const { SDL_JoystickSetVirtualButton(joystick_, which, state); }
    void axis(int which, Sint16 value) const { SDL_JoystickSetVirtualAxis(joystick_, which, value); }
    // Real pads may have taken the first numbers.
    int number() const { return SDL_JoystickGetPlayerIndex(joystick_); }

    mutable glm::ivec2 motors{};  // the low and the high one

private:
    SDL_Joystick* joystick_;
};

}  // namespace strata::test
