// Autoplay in the menus and the dialogue box. It taps the keys that a player would.
#include "games/adventure/menus.hpp"

namespace sandbox::adventure {
namespace {

void tap_key(Layout layout, Key key) {
    layout.engine().input().press(key);
    layout.engine().input().release(key);
}

// Whether it is time for the next tap, at a pace that an onlooker can follow.
bool is_due(Layout layout, std::uint64_t every) {
    return layout.engine().tick_count() % every == 0;
}

void head_for(Layout layout, std::string_view button, Key way) {
    if (const Instance focused = focused_widget(layout))
        tap_key(layout, widget_of(focused).definition().name == button ? Key::enter : way);
}

void work_page(Layout menus, std::string_view page) {
    if (page == "fallen") head_for(menus, "Go on", Key::down);
    if (page != "bag") return;
    // The potion is the third thing in the bag, so it begins the second row.
    head_for(menus, "potion", Key::down);
}

}  // namespace

void run_menu_pilot(Screens& screens) {
    screens.title.on_tick([&screens](double) {
        if (screens.title.time() > 1 && is_due(screens.title, 30))
            head_for(screens.title, "New game", Key::down);
    });
    screens.menus.on_tick([&screens](double) {
        if (!screens.pages.empty() && is_due(screens.menus, 40))
            work_page(screens.menus, widget_of(screens.pages.back()).definition().name);
    });
    // It always gives the first answer.
    screens.hud.on_tick([&screens](double) {
        if (screens.place().state<Dialogue>().box && is_due(screens.hud, 75))
            tap_key(screens.hud, Key::enter);
    });
}

}  // namespace sandbox::adventure
