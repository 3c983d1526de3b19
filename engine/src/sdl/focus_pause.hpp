#pragma once

#include "sdl/presence.hpp"

#include <strata/app.hpp>

#include <atomic>

namespace strata::detail {

// Tells a game that its window has lost the focus, and holds it still meanwhile. That is apart from
// Engine::set_paused, so a pause of the game's own or of the debug overlay outlasts it.
class FocusPause {
public:
    FocusPause(Engine& engine, SDL_Window* window, const WindowConfig& config);
    FocusPause(const FocusPause&) = delete;
    FocusPause& operator=(const FocusPause&) = delete;
    ~FocusPause();

    bool has_focus() const { return static_cast<bool>(presence_); }
    bool is_holding() const { return holding_; }
    void set_action(std::string_view action);

    // After the devices have had the event, and before the game's hooks.
    void handle(const SDL_Event& event);
    // Whether no time is to pass in this frame. A pause begins with one tick, in which the game hears of it.
    bool takes_frame();

    bool enabled;

private:
    static int SDLCALL watch(void* self, SDL_Event* event);
    void follow();
    void hold_action(bool held);

    Engine& engine_;
    std::atomic<bool>& suspension_;
    Presence presence_;
    bool headless_;
    std::atomic<bool> would_hold_ = false;  // for `watch`, which runs on any thread that pushes an event
    bool holding_ = false;
    bool owes_tick_ = false;
    std::string action_;
    bool action_is_held_ = false;
};

}  // namespace strata::detail
