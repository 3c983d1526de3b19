#pragma once

#include <strata/math.hpp>

#include <functional>
#include <map>
#include <set>
#include <string_view>

union SDL_Event;

namespace sandbox {

// The keys, as scenes need them: a direction to steer in, and actions.
class Keyboard {
public:
    // Give it every event.
    void handle(const SDL_Event& event);

    // Runs `action` when the key that types `character` goes down. Letters are lower case.
    void on_press(char character, std::function<void()> action);

    // Holds the arrow key "left", "right", "up" or "down" until the real one is released.
    void hold(std::string_view arrow);

    // Where the arrow keys or WASD point: a unit vector, or zero.
    strata::Vec2 steering() const;

private:
    std::set<int> held_;  // scancodes
    std::map<int, std::function<void()>> actions_;
};

}  // namespace sandbox
