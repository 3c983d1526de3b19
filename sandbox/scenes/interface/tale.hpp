// The parts of the scene `interface`: an elder asks a pilgrim to gather three embers.
#pragma once

#include "games/kit/style.hpp"
#include "scenes/lights/cloister.hpp"

#include <strata/formats/options_menu.hpp>

namespace sandbox::ember {

using namespace strata;

inline constexpr int ember_count = 3;
inline constexpr double walking_speed = 80;

// The handles that the parts share.
struct Tale {
    Engine& engine() const { return room.engine(); }
    Image icon(std::string_view name) const { return icons.clip(name).frames.front().image; }
    int embers_found() const { return ember_count - static_cast<int>(room.count(ember)); }
    const std::string& hero_name() const { return get_widget(display, "name").get<TextField>().value(); }

    // The pages pause all that is below them.
    void open(Layout page) const { engine().add_overlay(page, {.pauses = true}); }
    std::function<void()> opening(Layout page) const {
        return [this, page] { open(page); };
    }
    std::function<void()> closing(Layout page) const {
        return [page] { page.engine().remove_overlay(page); };
    }

    ClipSet icons;
    Layout room;
    Instance hero, elder;
    ObjectType ember;
    Layout display;              // an overlay that is always on
    Layout bag, pause, options;  // the pages
};

// room.cpp
void build_room(Tale& tale, Engine& engine);

// display.cpp: what is at the edges of the screen.
void add_display(const Tale& tale);
// Unless they are always shown, they appear with the first touch.
void set_touch_controls(const Tale& tale, bool always_shown);

// story.cpp: the dialogue box and the cutscenes.
void start_story(const Tale& tale);

// bag.cpp
void add_bag(const Tale& tale);
void put_in_bag(const Tale& tale, std::string_view icon, const Phrase& tooltip);

// pause.cpp
void add_pause_menu(const Tale& tale, const std::function<void()>& quit);
void add_options(const Tale& tale, OptionsMenu& options, Audio& audio);

}  // namespace sandbox::ember
