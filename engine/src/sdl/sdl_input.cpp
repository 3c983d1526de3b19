#include "api/access.hpp"
#include "input/controls.hpp"
#include "sdl/gamepads.hpp"
#include "sdl/pointers.hpp"

#include <strata/renderer.hpp>
#include <strata/sdl_input.hpp>

#include <utility>

namespace strata {

using namespace detail;

struct SdlInput::State {
    State(Input game, SDL_Window* window, std::function<Vec2(Vec2)> window_to_screen)
        : input(game), window_id(SDL_GetWindowID(window)),
          pointers(game, window, std::move(window_to_screen)), gamepads(game) {}

    // An event that names no window is for all of them.
    bool is_ours(Uint32 id) const { return id == 0 || id == window_id; }

    void handle_key(const SDL_KeyboardEvent& event) const {
        // Both number keys by their USB usage.
        const auto key = static_cast<Key>(event.keysym.scancode);
        if (static_cast<int>(key) != event.keysym.scancode || !exists(key)) return;
        if (event.type == SDL_KEYUP) return input.release(key);
        event.repeat != 0 ? input.repeat_key(key) : input.press(key);
    }

    void handle_window(const SDL_WindowEvent& event) {
        if (event.event == SDL_WINDOWEVENT_FOCUS_GAINED) gamepads.poll();
        if (event.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            input.release_all();
            pointers.forget_fingers();
        }
    }

    // Left on, an input method would swallow keys and show its pop-ups during play. Acting only on a change
    // lets a game's own text fields start it too.
    void follow_text_entry() {
        if (std::exchange(text_entry, input.text_entry()) == input.text_entry()) return;
        input.text_entry() ? SDL_StartTextInput() : SDL_StopTextInput();
    }

    Input input;
    Uint32 window_id;
    Pointers pointers;
    Gamepads gamepads;
    std::optional<bool> text_entry;  // as SDL was last told
};

SdlInput::SdlInput(Engine& engine, SDL_Window* window, const Renderer& renderer)
    : SdlInput(engine, window, [&renderer](Vec2 point) { return renderer.window_to_screen(point); }) {}

SdlInput::SdlInput(Engine& engine, SDL_Window* window, std::function<Vec2(Vec2)> window_to_screen) {
    if (window == nullptr) Access::fail_null("SDL_Window");
    require_callback(window_to_screen);
    state_ = std::make_unique<State>(engine.input(), window, std::move(window_to_screen));
    state_->follow_text_entry();
}

SdlInput::~SdlInput() {
    state_->input.release_all();
}

void SdlInput::handle(const SDL_Event& event) {
    State& state = *state_;
    const auto point = [&](const auto& part) {
        if (state.is_ours(part.windowID)) state.pointers.handle(part);
    };
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (state.is_ours(event.key.windowID)) state.handle_key(event.key);
        break;
    case SDL_TEXTINPUT:
        if (state.is_ours(event.text.windowID)) state.input.enter_text(event.text.text);
        break;
    case SDL_WINDOWEVENT:
        if (state.is_ours(event.window.windowID)) state.handle_window(event.window);
        break;
    case SDL_MOUSEMOTION: point(event.motion); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: point(event.button); break;
    case SDL_MOUSEWHEEL: point(event.wheel); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: point(event.tfinger); break;
    default: state.gamepads.handle(event); break;
    }
}

void SdlInput::update() {
    state_->pointers.update();
    state_->follow_text_entry();
}

}  // namespace strata
