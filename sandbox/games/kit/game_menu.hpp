#pragma once

#include "games/kit/style.hpp"

#include <optional>
#include <vector>

namespace sandbox {

// A title, a line of text and a list of choices over the dimmed game, for keys, mouse and gamepad. It is a
// drawable and plain data, so a saved game keeps an open menu. While it is open, time stands still.
//
// A game that plays itself presses the actions "menu.pause", "menu.up", "menu.down" and "menu.confirm".
struct GameMenu : strata::Drawable {
    std::string title;
    std::string text;
    std::vector<std::string> choices;
    bool dismissible = true;  // whether "menu.pause" closes it
    std::size_t selected = 0;
    std::optional<strata::Vec2> last_pointer;  // unset until its first tick, in which it reads no input

    GameMenu() = default;
    GameMenu(std::string heading, std::string line, std::vector<std::string> options,
             bool can_dismiss = true);

    static void prepare(strata::Engine& engine);
    void draw(strata::Canvas& canvas) const override;
};

// Shows a menu on a display layer, in place of any other.
void open_menu(strata::Layer layer, GameMenu menu);
bool menu_is_open(strata::Layout layout);
// Call it once a tick. If the player makes a choice, it closes the menu and returns that.
// Dismissing the menu gives "".
std::optional<std::string> read_menu(strata::Layout layout);

// Moves a selection through any list of boxes, by keys, mouse and gamepad. Returns whether it was chosen.
bool steer_choice(strata::Input input, bool pointer_moved, std::size_t& selected, std::size_t count,
                  const std::function<strata::Rect(std::size_t)>& box_of);

}  // namespace sandbox
