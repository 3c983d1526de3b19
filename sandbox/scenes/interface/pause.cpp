// The pause menu, and the options behind it.
#include "scenes/interface/tale.hpp"

namespace sandbox::ember {
namespace {

Instance add_page(const Tale& tale, Layout overlay, const Phrase& title) {
    const Instance page = add_column(overlay, {.anchor = Anchor::center, .panel = true, .modal = true});
    add_label(page, title, {.scale = 2, .color = ink::gold});
    on_back(page, tale.closing(overlay));
    return page;
}

}  // namespace

void add_pause_menu(const Tale& tale, const std::function<void()>& quit) {
    const Instance page = add_page(tale, tale.pause, tr("Paused"));
    on_pressed(add_button(page, tr("Resume")), tale.closing(tale.pause));
    on_pressed(add_button(page, tr("Options")), tale.opening(tale.options));
    on_pressed(add_button(page, tr("Quit")), [&tale, quit] {
        const Instance question = open_dialog(
            tale.pause, {.text = tr("Leave the cloister?"), .answers = {tr("Leave"), tr("Stay")}});
        on_changed(question, [quit](int answer) {
            if (answer == 0) quit();
        });
    });
}

void add_options(const Tale& tale, OptionsMenu& options, Audio& audio) {
    const Instance page = add_page(tale, tale.options, tr("Options"));
    const Instance rows = add_scroll_column(page, {.size = {560, 290}});
    options.add_language(rows);
    options.add_volume(rows, tr("Volume"), "volume", audio.master());
    options.add_window(rows);
    options.add_toggle(rows, tr("Always show touch controls"), "touch", false,
                       [&tale](bool on) { set_touch_controls(tale, on); });
    options.add_binding(rows, tr("Talk"), "interface.talk");
    options.add_binding(rows, tr("Bag"), "interface.bag");
    options.add_reset_bindings(rows);
    on_pressed(add_button(page, tr("Close"), {.anchor = Anchor::center}), tale.closing(tale.options));
}

}  // namespace sandbox::ember
