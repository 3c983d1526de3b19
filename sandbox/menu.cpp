#include "menu.hpp"

#include "games/kit/style.hpp"

using namespace strata;

namespace sandbox {

Instance add_scene_menu(Layout overlay, const SceneDef& current,
                        const std::function<void(const SceneDef&)>& choose) {
    const Instance page = add_column(overlay, {.anchor = Anchor::center, .panel = true, .modal = true});
    add_label(page, "Strata", {.scale = 3, .color = ink::gold});
    const Instance rows = add_scroll_column(page, {.gap = 0});
    for (const SceneDef& scene : scenes()) {
        const Instance row = add_row(rows, {.gap = 12});
        const Instance button = add_button(row, std::string(scene.name), {.size = {160, 27}});
        add_label(row, std::string(scene.summary), {.color = ink::stone, .align = Align::start},
                  {.size = {540, 0}});
        on_pressed(button, [&scene, choose] { choose(scene); });
        if (&scene == &current) focus_widget(button);
    }
    add_label(page, "↑ ↓ choose     Enter or click to start     Tab back");
    on_back(page, [&current, choose] { choose(current); });
    return page;
}

}  // namespace sandbox
