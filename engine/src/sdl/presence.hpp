#pragma once

#include <SDL_events.h>

namespace strata::detail {

// Whether the player is at a window, going by its events. It starts true, since a window on a display with no
// window manager may never be given the focus.
class Presence {
public:
    explicit Presence(SDL_Window* window) : window_id_(SDL_GetWindowID(window)) {}

    explicit operator bool() const { return focused_ && !hidden_; }

    // A phone's browser hides a page without taking its focus.
    bool is_departure(const SDL_Event& event) const {
        return is(event, SDL_WINDOWEVENT_FOCUS_LOST) || is(event, SDL_WINDOWEVENT_HIDDEN);
    }

    void handle(const SDL_Event& event) {
        // A page in a frame can be clicked without getting the focus back.
        const bool is_touched = (event.type == SDL_MOUSEBUTTONDOWN && event.button.windowID == window_id_) ||
                                (event.type == SDL_FINGERDOWN && event.tfinger.windowID == window_id_);
        const bool is_back = is_touched || is(event, SDL_WINDOWEVENT_FOCUS_GAINED);
        if (is_back) focused_ = true;
        if (is(event, SDL_WINDOWEVENT_FOCUS_LOST)) focused_ = false;
        if (is_back || is(event, SDL_WINDOWEVENT_SHOWN)) hidden_ = false;
        if (is(event, SDL_WINDOWEVENT_HIDDEN)) hidden_ = true;
    }

private:
    bool is(const SDL_Event& event, SDL_WindowEventID what) const {
        return event.type == SDL_WINDOWEVENT && event.window.windowID == window_id_ &&
               event.window.event == what;
    }

    Uint32 window_id_;
    bool focused_ = true;
    bool hidden_ = false;
};

}  // namespace strata::detail
