// The HUD and the touch controls, each anchored at an edge of the screen.
#include "scenes/interface/tale.hpp"

namespace sandbox::ember {

void add_display(const Tale& tale) {
    const Layout display = tale.display;
    const Input input = tale.engine().input();

    const Layer touch = add_display_layer(display, "touch");
    tale.engine().define({.name = "interface/control", .collides = false});

    const Instance quest =
        add_row(display, {.offset = {8, 8}, .padding = 10, .panel = true, .focusable = false});
    add_picture(quest, tale.icon("bolt icon"));
    const Instance bar = add_progress_bar(quest, "", 0, {.anchor = Anchor::center, .size = {72, 16}});
    const Instance count = add_label(quest, "");

    const Instance corner =
        add_row(display, {.anchor = Anchor::top_right, .offset = {-8, 8}, .focusable = false});
    const Instance skip = add_button(corner, tr("Skip (X)"));
    on_pressed(skip, [&tale] { find_sequence(tale.room).skip(); });
    on_pressed(add_button(corner, tr("Bag")), tale.opening(tale.bag));
    on_pressed(add_button(corner, tr("Menu")), tale.opening(tale.pause));

    const Instance hint =
        add_label(display, "", {.panel = true}, {.anchor = Anchor::bottom, .offset = {0, -8}});

    display.on_tick([=, &tale](double) {
        const Sequence cutscene = find_sequence(tale.room);
        const bool is_near = glm::distance(tale.hero.position(), tale.elder.position()) < 36;
        const int found = tale.embers_found();
        bar.get<ProgressBar>().set_value(static_cast<double>(found) / ember_count);
        count.get<Label>().set_caption(tr_n("{count} ember", "{count} embers", found));
        hint.get<Label>().set_caption(is_near ? tr("Talk to the elder") : tr("Gather the embers"));
        hint.set_visible(!cutscene);
        touch.set_visible(!cutscene);
        skip.set_visible(static_cast<bool>(cutscene));

        if (input.pressed("interface.skip")) cutscene.skip();
        if (input.pressed("interface.bag")) tale.open(tale.bag);
        if (input.pressed("menu.pause")) tale.open(tale.pause);
        if (input.pressed("interface.talk") && is_near && !cutscene)
            start_sequence(tale.room, "interface/talk", {{"hero", tale.hero}});
    });
    tale.engine().add_overlay(display);
}

void set_touch_controls(const Tale& tale, bool always_shown) {
    const ObjectType control = tale.engine().type("interface/control");
    tale.display.each(control, [](Instance old) { old.destroy(); });
    const Layer touch = tale.display.layer("touch");
    const Instance stick = touch.spawn(control, {}), button = touch.spawn(control, {});
    stick.add(TouchStick({.vector = "steer", .always_shown = always_shown}));
    stick.add(Anchored{.anchor = Anchor::bottom_left, .offset = {90, -90}});
    button.add(TouchButton({.action = "interface.talk", .label = "E", .always_shown = always_shown}));
    button.add(Anchored{.anchor = Anchor::bottom_right, .offset = {-70, -70}});
}

}  // namespace sandbox::ember
