// What a report of an error knows about the game. An error may come on any thread, and before `main`.
#pragma once

#include <filesystem>
#include <functional>

struct SDL_Window;

namespace strata::detail {

void note_player_folder(const std::filesystem::path& folder);
// It outlasts the App, since a game may report what it has caught outside that.
void note_headless(bool headless);

// The window over which a dialog opens, while this lives. No frame runs during a dialog, so `interrupt` is
// called first, to stop what would go on by itself.
class DialogParent {
public:
    DialogParent(SDL_Window* window, std::function<void()> interrupt);
    DialogParent(const DialogParent&) = delete;
    DialogParent& operator=(const DialogParent&) = delete;
    ~DialogParent();

    // Null if this thread has none.
    static SDL_Window* make_way();

private:
    SDL_Window* window_;
    std::function<void()> interrupt_;
};

}  // namespace strata::detail
