#include "keyboard.hpp"

#include <SDL_events.h>

#include <string>
#include <utility>

namespace sandbox {

void Keyboard::handle(const SDL_Event& event) {
    if (event.type == SDL_KEYUP) held_.erase(event.key.keysym.scancode);
    if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return;

    held_.insert(event.key.keysym.scancode);
    if (const auto action = actions_.find(event.key.keysym.sym); action != actions_.end()) action->second();
}

void Keyboard::on_press(char character, std::function<void()> action) {
    actions_[character] = std::move(action);
}

void Keyboard::hold(std::string_view arrow) {
    held_.insert(SDL_GetScancodeFromName(std::string(arrow).c_str()));
}

strata::Vec2 Keyboard::steering() const {
    const auto pull = [this](SDL_Scancode arrow, SDL_Scancode letter) {
        return held_.contains(arrow) || held_.contains(letter) ? 1.0 : 0.0;
    };
    const double x = pull(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - pull(SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
    const double y = pull(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - pull(SDL_SCANCODE_UP, SDL_SCANCODE_W);
    return strata::direction({0, 0}, {x, y});
}

}  // namespace sandbox
