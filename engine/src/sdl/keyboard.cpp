#include "sdl/keyboard.hpp"

#include "api/input_access.hpp"
#include "base/utf8.hpp"
#include "input/controls.hpp"

#include <algorithm>
#include <utility>

namespace strata::detail {
namespace {

// Both number keys by their USB usage.
std::optional<Key> key_at(int scancode) {
    const auto key = static_cast<Key>(scancode);
    return static_cast<int>(key) == scancode && exists(key) ? std::optional(key) : std::nullopt;
}

// Nothing for one that types a character.
std::optional<Key> key_meant(SDL_Keycode meaning) {
    switch (meaning) {
    case SDLK_BACKSPACE: return Key::backspace;
    case SDLK_DELETE: return Key::del;
    case SDLK_ESCAPE: return Key::escape;
    case SDLK_RETURN: return Key::enter;
    case SDLK_TAB: return Key::tab;
    default:
        return (meaning & SDLK_SCANCODE_MASK) != 0 ? key_at(meaning & ~SDLK_SCANCODE_MASK) : std::nullopt;
    }
}

// As keycaps have it, for Latin-1, Greek and Cyrillic. SDL does this only for ASCII.
SDL_Keycode capital(SDL_Keycode letter) {
    const bool is_latin = letter >= 0xE0 && letter <= 0xFE && letter != 0xF7;
    const bool is_greek = letter >= 0x3B1 && letter <= 0x3C9 && letter != 0x3C2;
    if (is_latin || is_greek || (letter >= 0x430 && letter <= 0x44F)) return letter - 0x20;
    return letter >= 0x450 && letter <= 0x45F ? letter - 0x50 : letter;
}

bool works_a_text_field(std::optional<Key> key) {
    return key == Key::escape || std::ranges::count(editing_keys, key) > 0;
}

}  // namespace

std::optional<Key> Keyboard::key_for(const SDL_Keysym& key) const {
    const std::optional<Key> place = key_at(key.scancode);
    if (!input_.text_entry() || key.sym == SDLK_UNKNOWN) return place;
    const std::optional<Key> meant = key_meant(key.sym);
    return works_a_text_field(meant) || works_a_text_field(place) ? meant : place;
}

void Keyboard::name_keys() const {
    for (int scancode = SDL_SCANCODE_A; scancode <= SDL_SCANCODE_INTERNATIONAL3; ++scancode) {
        const std::optional<Key> key = key_at(scancode);
        if (!key) continue;
        const SDL_Keycode meaning = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(scancode));
        const bool types = meaning > SDLK_SPACE && !key_meant(meaning) && (meaning & SDLK_SCANCODE_MASK) == 0;
        std::string name;
        if (types) append_valid_utf8(name, SDL_GetKeyName(capital(meaning)));
        input_.name_key(*key, name);
    }
}

void Keyboard::handle(const SDL_KeyboardEvent& event) {
    const auto place = static_cast<std::size_t>(event.keysym.scancode);
    if (place >= held_.size()) return;
    if (event.type == SDL_KEYUP) {
        withheld_.reset(place);
        const std::optional<Key> key = std::exchange(held_[place], std::nullopt);
        if (key && std::ranges::count(held_, key) == 0) input_.release(*key);
        return;
    }

    const std::optional<Key> key = key_for(event.keysym);
    if (!key) return;
    // Some systems also send the keys with which the player works the input method.
    if (*key < Key::left_ctrl && queue_of(input_).is_composing()) {
        withheld_.set(place, !held_[place]);
        return;
    }
    // For the game, a key that is held past the end of the composition goes down with its next repeat.
    if (event.repeat != 0 && !withheld_[place]) return input_.repeat_key(*key);
    withheld_.reset(place);
    if (held_[place] && held_[place] != key) return;
    // A layout may have two of a key, as Colemak has of Backspace.
    const bool twin_is_down = !held_[place] && std::ranges::count(held_, key) > 0;
    held_[place] = key;
    twin_is_down ? input_.repeat_key(*key) : input_.press(*key);
}

}  // namespace strata::detail
