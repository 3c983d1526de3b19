#include "api/input_access.hpp"
#include "sdl/gamepads.hpp"
#include "sdl/keyboard.hpp"
#include "sdl/pointers.hpp"
#include "sdl/presence.hpp"
#include "sdl/text_entry.hpp"

#include <strata/renderer.hpp>
#include <strata/sdl_input.hpp>

#include <SDL_timer.h>

#include <utility>

namespace strata {

using namespace detail;

struct SdlInput::State {
    State(Engine& engine, SDL_Window* its_window, std::function<Vec2(Vec2)> window_to_screen)
        : input(engine.input()), window(its_window), window_id(SDL_GetWindowID(window)), presence(window),
          keyboard(input), text(input, window, window_to_screen),
          pointers(input, window, std::move(window_to_screen)), rumbles(engine.state<Rumbles>()),
          gamepads(input, rumbles) {}

    // An event that names no window is for all of them.
    bool is_ours(Uint32 id) const { return id == 0 || id == window_id; }

    void handle_window(const SDL_WindowEvent& event) {
        if (event.event == SDL_WINDOWEVENT_FOCUS_GAINED) gamepads.catch_up();
        if (event.event == SDL_WINDOWEVENT_FOCUS_LOST) release_all();
    }

    void release_all() {
        input.release_all();
        queue_of(input).compose({});
        keyboard.forget_keys();
        pointers.forget_fingers();
    }

    // Only a change is fed, so that a game can feed a size of its own.
    void follow_screen() {
        if (renderer == nullptr) return;
        const Vec2 wanted = renderer->wanted_screen_size();
        if (std::exchange(screen_size, wanted) != wanted) input.resize_screen(wanted);
    }

    // A headless App's window is hidden, so a test shakes no pad on its author's desk.
    void play_rumbles() const {
        const bool is_shown = (SDL_GetWindowFlags(window) & SDL_WINDOW_HIDDEN) == 0;
        if (!presence || !is_shown) return rumbles.stop(any_pad);
        rumbles.play(static_cast<double>(SDL_GetTicks64()) / 1000);
    }

    Input input;
    SDL_Window* window;
    Uint32 window_id;
    Presence presence;
    Keyboard keyboard;
    TextEntry text;
    Pointers pointers;
    Rumbles& rumbles;
    Gamepads gamepads;
    const Renderer* renderer = nullptr;
    Vec2 screen_size{};
};

SdlInput::SdlInput(Engine& engine, SDL_Window* window, const Renderer& renderer)
    : SdlInput(engine, window, [&renderer](Vec2 point) { return renderer.window_to_screen(point); }) {
    state_->renderer = &renderer;
    state_->screen_size = engine.config().viewport;
}

SdlInput::SdlInput(Engine& engine, SDL_Window* window, std::function<Vec2(Vec2)> window_to_screen) {
    if (window == nullptr) Access::fail_null("SDL_Window");
    require_callback(window_to_screen);
    state_ = std::make_unique<State>(engine, window, std::move(window_to_screen));
}

SdlInput::~SdlInput() {
    state_->release_all();
}

void SdlInput::handle(const SDL_Event& event) {
    State& state = *state_;
    const auto point = [&](const auto& part) {
        if (state.is_ours(part.windowID)) state.pointers.handle(part);
    };
    state.presence.handle(event);
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (state.is_ours(event.key.windowID)) state.keyboard.handle(event.key);
        break;
    case SDL_KEYMAPCHANGED: state.keyboard.name_keys(); break;
    case SDL_TEXTINPUT:
        if (state.is_ours(event.text.windowID)) state.text.commit(event.text.text);
        break;
    case SDL_TEXTEDITING:
        if (state.is_ours(event.edit.windowID))
            state.text.compose(event.edit.text, event.edit.start, event.edit.length);
        break;
    case SDL_TEXTEDITING_EXT:
        state.text.take_text(event.editExt);
        if (state.is_ours(event.editExt.windowID) && event.editExt.text != nullptr)
            state.text.compose(event.editExt.text, event.editExt.start, event.editExt.length);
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
    state_->follow_screen();
    state_->pointers.update();
    state_->text.update();
    state_->gamepads.update();
    state_->play_rumbles();
}

}  // namespace strata
