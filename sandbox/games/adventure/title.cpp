// The title screen, and the ways into a game and out of it.
#include "games/adventure/menus.hpp"

namespace sandbox::adventure {
namespace {

void start_new_game(Screens& screens) {
    screens.engine().go_to(begin_adventure(screens.engine()), {.transition = Transition::fade(1)});
    screens.engine().add_overlay(screens.hud);
}

}  // namespace

void add_title(Screens& screens) {
    Engine& engine = screens.engine();
    const Layer layer = add_display_layer(screens.title, "picture");
    const Rect screen{{0, 0}, engine.config().viewport};
    add_decal(layer, screen).set_image(engine.load_image(assets_of(screens.title).folder / "title.png"));

    const Instance name = add_text(layer, {{20, 50}, {500, 170}}, "",
                                   {.scale = 5,
                                    .color = ink::gold,
                                    .align = Align::center,
                                    .vertical_align = VerticalAlign::center,
                                    .outline = ink::night,
                                    .shadow = ink::night,
                                    .shadow_offset = {0, 2}});
    name.add(Translated{tr("The Last Light")});

    const Instance menu = add_column(screens.title, {.offset = {140, 200}, .size = {240, 0}});
    add_entry(menu, tr("New game"), [&screens] { start_new_game(screens); });
    add_load_entry(screens, menu);
    if (screens.options)
        add_entry(menu, tr("Options"), [&screens] { open_page(screens, screens.options_page); });
    add_entry(menu, tr("Quit"), screens.context.quit);
}

void return_to_title(Screens& screens) {
    Engine& engine = screens.engine();
    close_pages(screens);
    engine.remove_overlay(screens.hud);
    engine.go_to(screens.title, {.transition = Transition::fade(0.6)});
    for (const Layout place : engine.layouts()) {
        if (place.saved()) engine.remove_layout(place);
    }
}

}  // namespace sandbox::adventure
