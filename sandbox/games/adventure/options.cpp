// The options, which keep themselves in the settings file.
#include "games/adventure/menus.hpp"

namespace sandbox::adventure {

// It is made as the game starts, which applies what the file holds.
void add_options_page(Screens& screens) {
    const GameContext& context = screens.context;
    OptionsMenu& options = screens.options.emplace(context.engine, *context.app, context.settings_file);
    const Instance page = screens.options_page = add_page(screens, "options", tr("Options"));
    const Instance rows = add_scroll_column(page, {.size = {640, 320}});

    options.add_language(rows);
    options.add_volume(rows, tr("Music"), "music", context.audio.group("music"));
    options.add_volume(rows, tr("Sounds"), "sounds", context.audio.group("effects"));
    options.add_window(rows);

    const std::string move = move_action;
    options.add_binding(rows, tr("Sword"), sword_action);
    options.add_binding(rows, tr("Talk, open"), use_action);
    options.add_binding(rows, tr("Bag"), bag_action);
    options.add_binding(rows, tr("Skip"), skip_action);
    options.add_binding(rows, tr("Up"), move + ".up");
    options.add_binding(rows, tr("Down"), move + ".down");
    options.add_binding(rows, tr("Left"), move + ".left");
    options.add_binding(rows, tr("Right"), move + ".right");
    options.add_reset_bindings(rows);

    add_way_back(screens, page);
    page.set_visible(false);
}

}  // namespace sandbox::adventure
