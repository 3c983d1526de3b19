// The stack of pages that all menus but the title's are.
#include "games/adventure/menus.hpp"

namespace sandbox::adventure {

Instance add_page(Screens& screens, const std::string& name, const Phrase& heading) {
    const Instance page =
        add_column(screens.menus, {.name = name, .anchor = Anchor::center, .panel = true, .modal = true});
    add_label(page, heading, {.scale = 1.5, .color = ink::gold});
    return page;
}

void open_page(Screens& screens, Instance page) {
    if (!screens.pages.empty()) screens.pages.back().set_visible(false);
    screens.pages.push_back(page);
    page.set_visible(true);
    screens.engine().add_overlay(screens.menus, {.pauses = true});
}

void close_page(Screens& screens) {
    const Instance page = screens.pages.back();
    screens.pages.pop_back();
    page == screens.options_page ? page.set_visible(false) : page.destroy();
    if (screens.pages.empty()) return screens.engine().remove_overlay(screens.menus);
    screens.pages.back().set_visible(true);
}

void close_pages(Screens& screens) {
    while (!screens.pages.empty()) close_page(screens);
}

Instance add_entry(Instance page, const Phrase& caption, std::function<void()> fn) {
    const Instance button = add_button(page, caption, {.name = std::string(caption.source())});
    on_pressed(button, std::move(fn));
    return button;
}

void add_way_back(Screens& screens, Instance page, const Phrase& caption) {
    add_entry(page, caption, [&screens] { close_page(screens); });
    on_back(page, [&screens] { close_page(screens); });
}

void ask_first(Screens& screens, const Phrase& question, const Phrase& yes, const std::function<void()>& fn) {
    const Instance dialog =
        open_dialog(screens.menus, {.text = question, .answers = {yes, tr("Cancel")}, .first_focused = 1});
    on_changed(dialog, [fn](int answer) {
        if (answer == 0) fn();
    });
}

}  // namespace sandbox::adventure
