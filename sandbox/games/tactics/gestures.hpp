#pragma once

#include "games/tactics/hud.hpp"

#include <deque>

namespace sandbox::tactics {

// A queue of things to do with the mouse and the keys, at a pace that can be watched. Points are in the
// world.
class Gestures {
public:
    explicit Gestures(const Battle& battle) : battle_(battle) {}

    bool idle() const { return steps_.empty(); }
    // Feeds the input for the next tick.
    void tick();
    void drop();

    void wait(int ticks);
    void tap(Control control);
    void click_button(Command command);
    void click_minimap(Vec2 point, MouseButton button = MouseButton::left);
    void click(Vec2 point, MouseButton button = MouseButton::left);
    void drag(Vec2 from, Vec2 to);
    // Turns the wheel over the middle of the screen.
    void zoom_to(int zoom);

private:
    void glide(std::function<Vec2()> on_screen, double top_speed = 26);
    void glide_to(Vec2 point, double top_speed = 26);
    void once(std::function<void()> fn);

    const Battle& battle_;
    std::deque<std::function<bool()>> steps_;  // each is called until it returns true
};

}  // namespace sandbox::tactics
