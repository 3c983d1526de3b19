// The games' menus. Each is an unsaved overlay of widgets, under which the game's time stands still.
//
// A game that plays itself leaves the keys alone, and presses the actions "menu.down" and "menu.confirm".
#pragma once

#include "games/kit/style.hpp"

#include <vector>

namespace sandbox {

struct GameMenu {
    std::string title;
    std::string text;
    std::vector<std::string> choices;
    bool dismissible = true;  // whether going back closes it
};

// Defines the actions, and has the widgets take WASD and the pause keys too.
void prepare_menus(strata::Engine& engine);

// Opens a panel of buttons over a game, in place of any other menu.
void open_menu(strata::Layout game, const GameMenu& menu);
// `fn` hears the choices in all such menus of a game, between two ticks and after the menu has closed.
void on_choice(strata::Layout game, std::function<void(const std::string&)> fn);

// Opens a menu of another kind, and returns its column, which has only the title so far.
strata::Instance open_page(strata::Layout game, const std::string& title, bool panel);
// Makes a widget one of the open menu's choices. Pressing it closes the menu, and then calls `fn`.
void add_way_out(strata::Layout game, strata::Instance widget, const std::function<void()>& fn);

// The overlay of the open menu; null if there is none.
strata::Layout menu_of(strata::Layout game);
inline bool menu_is_open(strata::Layout game) {
    return static_cast<bool>(menu_of(game));
}

}  // namespace sandbox
