#pragma once

#include "sdl/rumbles.hpp"

#include <strata/input.hpp>

#include <SDL_events.h>

#include <map>

namespace strata::detail {

// SDL's game controllers, each under a number that it keeps while plugged in and gets back when it returns.
class Gamepads {
public:
    Gamepads(Input input, Rumbles& rumbles);
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;
    ~Gamepads();

    void handle(const SDL_Event& event);
    // Looks after the joysticks that SDL has no mapping for. No event says that one has been added.
    void update();
    // Feeds what is held now, which no event would tell. That presses nothing.
    void catch_up() const;

private:
    struct PadSlot {
        SDL_GameController* controller = nullptr;
        SDL_JoystickID id = -1;
        std::string identity;  // of the last pad to have it
    };

    struct Unmapped {
        bool logged = false;
    };

    int number_of(const PadSlot& seat) const { return static_cast<int>(&seat - seats_.data()); }
    const PadSlot* find(SDL_JoystickID id) const;
    void rescan();
    void open(int device);
    void close(PadSlot& seat);
    void poll(const PadSlot& seat) const;
    void feed_button(const PadSlot& seat, int button, bool down) const;
    void feed_axis(const PadSlot& seat, int axis, int value) const;

    Input input_;
    Rumbles& rumbles_;
    bool started_ = false;
    std::array<PadSlot, max_pads> seats_{};
    std::map<SDL_JoystickID, Unmapped> unmapped_;
};

}  // namespace strata::detail
