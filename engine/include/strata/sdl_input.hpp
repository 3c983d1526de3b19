/// @file
/// Input from an SDL event loop that the game owns.
#pragma once

#include <strata/fwd.hpp>
#include <strata/math.hpp>

#include <functional>
#include <memory>

struct SDL_Window;
union SDL_Event;

namespace strata {

/// Feeds an engine's Input from SDL, for a game that has its own window and loop; App does this for one
/// that has not. It opens gamepads as they come, plays their rumbles, and runs SDL's text input only during
/// text entry.
///
/// Use it from the main thread, and destroy it before the engine, the window and the Renderer.
class SdlInput {
public:
    /// The pointer and touches land where `renderer` draws, and the screen has the size that it wants. Throws
    /// `invalid_argument` for a null window.
    SdlInput(Engine& engine, SDL_Window* window, const Renderer& renderer);
    /// For a game that places the picture itself, with its own Renderer::window_to_screen.
    SdlInput(Engine& engine, SDL_Window* window, std::function<Vec2(Vec2)> window_to_screen);
    SdlInput(const SdlInput&) = delete;
    SdlInput& operator=(const SdlInput&) = delete;
    /// Releases all that is held, and disconnects its gamepads.
    ~SdlInput();

    /// Give it every event that the game is to see. It ignores those of other windows. The next `update`
    /// frees the text of an `SDL_TEXTEDITING_EXT`, unless the game has itself set SDL's hint for those
    /// events.
    void handle(const SDL_Event& event);
    /// Call it every frame, after the events and before Engine::advance.
    void update();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace strata
