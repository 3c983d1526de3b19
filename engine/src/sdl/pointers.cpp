#include "sdl/pointers.hpp"

#include "geometry/vector.hpp"
#include "sdl/render_state_guard.hpp"

#include <utility>

namespace strata::detail {

// SDL makes mouse events up from touches, and touches from the mouse. Each handler drops the copies.

void Pointers::handle(const SDL_MouseMotionEvent& event) {
    if (event.which != SDL_TOUCH_MOUSEID) mouse_ = Place{mouse_in_window(event.windowID, {event.x, event.y})};
}

void Pointers::handle(const SDL_MouseButtonEvent& event) {
    if (event.which == SDL_TOUCH_MOUSEID || event.button < SDL_BUTTON_LEFT || event.button > SDL_BUTTON_X2)
        return;
    mouse_ = Place{mouse_in_window(event.windowID, {event.x, event.y})};
    feed_mouse();
    const auto button = static_cast<MouseButton>(event.button - SDL_BUTTON_LEFT);
    event.type == SDL_MOUSEBUTTONDOWN ? input_.press(button) : input_.release(button);
}

void Pointers::handle(const SDL_MouseWheelEvent& event) const {
    // A flipped direction is the player's own setting, so it stays flipped.
    if (event.which != SDL_TOUCH_MOUSEID) input_.scroll({event.preciseX, event.preciseY});
}

void Pointers::handle(const SDL_TouchFingerEvent& event) {
    const SDL_TouchDeviceType type = SDL_GetTouchDeviceType(event.touchId);
    const bool trackpad =
        type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
    if (event.touchId == SDL_MOUSE_TOUCHID || trackpad) return;

    auto finger = std::ranges::find_if(fingers_, [&](const Finger& other) {
        return other.device == event.touchId && other.finger == event.fingerId;
    });
    if (finger == fingers_.end()) {
        if (event.type != SDL_FINGERDOWN) return;
        finger = fingers_.insert(finger, {event.touchId, event.fingerId, ++last_finger_id_});
    }
    finger->place = {finger_in_window({event.x, event.y})};
    feed(*finger);
    if (event.type == SDL_FINGERUP) {
        input_.lift_touch(finger->id);
        fingers_.erase(finger);
    }
}

void Pointers::update() {
    feed_mouse();
    for (Finger& finger : fingers_) feed(finger);
}

// A renderer with a logical size rewrites its window's mouse events into that size.
Vec2 Pointers::mouse_in_window(Uint32 window_id, glm::ivec2 point) const {
    SDL_Renderer* sdl = window_id != 0 ? SDL_GetRenderer(window_) : nullptr;
    int logical_width = 0;
    if (sdl != nullptr) SDL_RenderGetLogicalSize(sdl, &logical_width, nullptr);
    if (logical_width != 0) {
        const glm::vec2 logical{point};
        SDL_RenderLogicalToWindow(sdl, logical.x, logical.y, &point.x, &point.y);
    }
    return point;
}

// A renderer rewrites touches into shares of its viewport. SDL3 leaves them alone.
Vec2 Pointers::finger_in_window(Vec2 share) const {
    if (SDL_Renderer* sdl = SDL_GetRenderer(window_); sdl != nullptr && !runs_on_sdl3()) {
        const Rect viewport = RenderStateGuard{sdl}.viewport().rect();
        share = (viewport.min + share * viewport.size()) / upper(output_size(sdl), {1, 1});
    }
    glm::ivec2 size{};
    SDL_GetWindowSize(window_, &size.x, &size.y);
    return share * Vec2{size};
}

bool Pointers::remap(Place& place) const {
    const Vec2 now = window_to_screen_(place.in_window);
    return std::exchange(place.on_screen, now) != now;
}

void Pointers::feed_mouse() {
    if (mouse_ && remap(*mouse_)) input_.move_pointer(*mouse_->on_screen);
}

void Pointers::feed(Finger& finger) const {
    if (remap(finger.place)) input_.touch(finger.id, *finger.place.on_screen);
}

}  // namespace strata::detail
