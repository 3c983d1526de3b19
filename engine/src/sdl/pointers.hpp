#pragma once

#include <strata/input.hpp>

#include <SDL_events.h>

#include <functional>

namespace strata::detail {

// The mouse and the fingers. It keeps their places in the window, since the screen can move under them.
class Pointers {
public:
    Pointers(Input input, SDL_Window* window, std::function<Vec2(Vec2)> window_to_screen)
        : input_(input), window_(window), window_to_screen_(std::move(window_to_screen)) {}

    void handle(const SDL_MouseMotionEvent& event);
    void handle(const SDL_MouseButtonEvent& event);
    void handle(const SDL_MouseWheelEvent& event) const;
    void handle(const SDL_TouchFingerEvent& event);
    // Feeds whatever has come to lie over another screen pixel.
    void update();
    void forget_fingers() { fingers_.clear(); }

private:
    struct Place {
        Vec2 in_window{};
        std::optional<Vec2> on_screen{};  // as last fed; nothing once it has moved
    };
    struct Finger {
        SDL_TouchID device;
        SDL_FingerID finger;  // unique only within its device, and soon used again
        std::int64_t id;
        Place place{};
    };

    Vec2 mouse_in_window(Uint32 window_id, glm::ivec2 point) const;
    Vec2 finger_in_window(Vec2 share) const;
    // Whether its place on the screen is news.
    bool remap(Place& place) const;
    void feed_mouse();
    void feed(Finger& finger) const;

    Input input_;
    SDL_Window* window_;
    std::function<Vec2(Vec2)> window_to_screen_;
    std::optional<Place> mouse_;
    std::vector<Finger> fingers_;
    std::int64_t last_finger_id_ = 0;
};

}  // namespace strata::detail
