#pragma once

#include <strata/input.hpp>

#include <SDL_events.h>

namespace strata::detail {

// SDL's game controllers, each under a number that it keeps while plugged in and gets back when it returns.
class Gamepads {
public:
    explicit Gamepads(Input input);
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;
    ~Gamepads();

    void handle(const SDL_Event& event);
    // Feeds what is held now, which no event would tell.
    void poll() const;

private:
    struct Seat {
        SDL_GameController* controller = nullptr;
        SDL_JoystickID id = -1;
        std::string identity;  // of the last pad to have it
    };

    int number_of(const Seat& seat) const { return static_cast<int>(&seat - seats_.data()); }
    const Seat* find(SDL_JoystickID id) const;
    void rescan();
    void open(int device);
    void close(Seat& seat);
    void poll(const Seat& seat) const;
    void feed_button(const Seat& seat, int button, bool down) const;
    void feed_axis(const Seat& seat, int axis, int value) const;

    Input input_;
    bool started_ = false;
    std::array<Seat, max_pads> seats_{};
};

}  // namespace strata::detail
