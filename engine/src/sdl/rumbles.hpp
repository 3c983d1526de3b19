#pragma once

#include <strata/detail/state_bag.hpp>
#include <strata/rumble.hpp>

#include <SDL_gamecontroller.h>

#include <array>
#include <vector>

namespace strata::detail {

// An engine's rumbles, and the gamepads that they shake. Its arguments are already checked.
class Rumbles : public TransientState {
public:
    // Null takes the pad away, with its motors stopped.
    void connect(int pad, SDL_GameController* controller);
    void add(const Rumble& rumble);
    void stop(int pad);
    // Once a frame, with the time on any clock.
    void play(double now);

    double strength = 1;

private:
    struct Shake {
        double low, high;
        double end;  // counted from its start, until that is known
        bool started = false;
    };
    struct Motors {
        SDL_GameController* controller = nullptr;
        std::vector<Shake> shakes;
        bool running = false;  // others are left alone, for a game that calls SDL itself
    };

    void drive(Motors& motors) const;

    std::array<Motors, max_pads> pads_;
    double now_ = 0;
};

}  // namespace strata::detail
