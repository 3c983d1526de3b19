// What lies round the play: the title, the HUD and the menus. No save holds them, so a load leaves them
// alone.
#pragma once

#include "games/adventure/world.hpp"

#include <strata/formats/options_menu.hpp>

namespace sandbox::adventure {

struct Screens {
    Engine& engine() const { return context.engine; }
    // Where the hero is; null on the title screen.
    Layout place() const;
    Instance hero() const { return hero_of(place()); }

    GameContext context;
    Layout title{};
    Layout hud{};                   // an overlay, while there is a game
    Layout menus{};                 // an overlay that pauses, while there are pages
    std::vector<Instance> pages{};  // only the last shows
    Instance options_page{};        // it is kept, and the others are made afresh
    std::optional<OptionsMenu> options{};
};

// pages.cpp: a stack of modal panels.
Instance add_page(Screens& screens, const std::string& name, const Phrase& heading);
void open_page(Screens& screens, Instance page);
void close_page(Screens& screens);
void close_pages(Screens& screens);
// The button is named after its English caption.
Instance add_entry(Instance page, const Phrase& caption, std::function<void()> fn);
// Adds a button that closes the page, as going back then does too.
void add_way_back(Screens& screens, Instance page, const Phrase& caption = tr("Back"));
void ask_first(Screens& screens, const Phrase& question, const Phrase& yes, const std::function<void()>& fn);

// title.cpp
void add_title(Screens& screens);
void return_to_title(Screens& screens);

// game_menus.cpp
void open_pause_menu(Screens& screens);
void open_fallen_menu(Screens& screens);
void open_end_screen(Screens& screens);
// As "12:05".
std::string clock_time(double seconds);

// options.cpp
void add_options_page(Screens& screens);

// slots.cpp
inline constexpr int slot_count = 3;
// "adventure.save" gives "adventure-1.save" and so on.
std::filesystem::path slot_file(const std::filesystem::path& save_file, int slot);
// These add a button that leads to the slots, if the game keeps any.
void add_save_entry(Screens& screens, Instance page);
void add_load_entry(Screens& screens, Instance page);

// bag.cpp
void open_bag(Screens& screens);

// hud.cpp, controls.cpp
void add_hud(Screens& screens);
void add_controls(Screens& screens);

// pilot.cpp, pilot_menus.cpp: autoplay, which only reads the game and feeds input.
void run_pilot(Screens& screens);
void run_menu_pilot(Screens& screens);

}  // namespace sandbox::adventure
