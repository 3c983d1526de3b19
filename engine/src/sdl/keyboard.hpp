#pragma once

#include <strata/input.hpp>

#include <SDL_events.h>

#include <bitset>

namespace strata::detail {

// Turns SDL's keys into Keys: by their places, except where text entry needs their meanings.
class Keyboard {
public:
    explicit Keyboard(Input input) : input_(input) { name_keys(); }

    void handle(const SDL_KeyboardEvent& event);
    // Tells the engine what the player's layout has on the keys that type a character.
    void name_keys() const;
    void forget_keys() {
        held_.fill(std::nullopt);
        withheld_.reset();
    }

private:
    std::optional<Key> key_for(const SDL_Keysym& key) const;

    Input input_;
    // By place, the key that each went down as. It comes up as the same, whatever has changed meanwhile.
    std::array<std::optional<Key>, SDL_NUM_SCANCODES> held_{};
    // The places that went down for the input method, and of which the game has not heard.
    std::bitset<SDL_NUM_SCANCODES> withheld_;
};

}  // namespace strata::detail
