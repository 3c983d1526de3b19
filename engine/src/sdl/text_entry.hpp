#pragma once

#include <strata/input.hpp>

#include <SDL_events.h>

#include <functional>
#include <memory>

namespace strata::detail {

// Lets the system show an input method's candidates. sdl2-compat reads this as its video starts.
void show_input_method_candidates();

// SDL's text input, and with it the player's input method.
class TextEntry {
public:
    TextEntry(Input input, SDL_Window* window, std::function<Vec2(Vec2)> window_to_screen);
    TextEntry(const TextEntry&) = delete;
    TextEntry& operator=(const TextEntry&) = delete;
    ~TextEntry();

    void commit(std::string_view text);
    // SDL counts `start` and `length` in characters, and gives -1 for those that it does not know.
    void compose(std::string_view text, int start, int length);
    // Whoever asked SDL for long compositions has to free them. If that is this, it does so in `update`.
    void take_text(const SDL_TextEditingExtEvent& event);
    void update();

private:
    using SdlText = std::unique_ptr<char, decltype(&SDL_free)>;

    void start();
    void stop();
    void stop_long_compositions();
    void place_candidates();
    std::optional<SDL_Rect> in_window(const Rect& on_screen) const;

    Input input_;
    SDL_Window* window_;
    std::function<Vec2(Vec2)> window_to_screen_;
    // These three are as SDL last knew them.
    bool started_ = false;
    bool composing_ = false;
    std::optional<SDL_Rect> area_;
    bool asked_for_long_compositions_ = false;
    std::vector<SdlText> texts_;
};

}  // namespace strata::detail
