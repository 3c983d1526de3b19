// The part of the HUD that takes input: touch controls, and the buttons and keys that open menus.
#include "games/adventure/menus.hpp"

namespace sandbox::adventure {
namespace {

// The name of the first key that the player has for an action.
Phrase key_for(Input input, std::string_view action) {
    const std::vector<Control> controls = input.bindings(action);
    return controls.empty() ? Phrase() : tr(input.display_name(controls.front()), "control");
}

// For the first moments of a game.
void add_key_help(Screens& screens) {
    const Instance help =
        add_label(screens.hud, "", {.panel = true}, {.anchor = Anchor::top, .offset = {24, 6}});
    screens.hud.on_tick([=, &screens](double) {
        const Input input = screens.engine().input();
        help.set_visible(screens.hero().get<const Hero>().play_time < 30 && !is_in_scene(screens.place()));
        if (!help.visible()) return;
        help.get<Label>().set_caption(tr("{sword}: sword    {use}: talk    {bag}: bag")
                                          .with("sword", key_for(input, sword_action))
                                          .with("use", key_for(input, use_action))
                                          .with("bag", key_for(input, bag_action)));
    });
}

void add_touch_controls(Screens& screens) {
    const Assets& assets = assets_of(screens.hud);
    const Layer layer = add_display_layer(screens.hud, "touch");
    const auto add_control = [&](Anchor anchor, Vec2 offset, double size) {
        const Instance control = layer.spawn(assets.marker, {}, {.size = Vec2(size)});
        control.add(Anchored{.anchor = anchor, .offset = offset});
        return control;
    };
    add_control(Anchor::bottom_left, {100, -100}, 128).add(TouchStick({.vector = move_action}));
    const Instance sword = add_control(Anchor::bottom_right, {-80, -80}, 94);
    sword.set_image(assets.icon("sword"));
    sword.add(TouchButton({.action = sword_action}));
    const Instance use = add_control(Anchor::bottom_right, {-186, -56}, 70);
    use.set_image(assets.icon("talk"));
    use.add(TouchButton({.action = use_action}));
    screens.hud.on_tick([=, &screens](double) { layer.set_visible(!is_in_scene(screens.place())); });
}

// They do what their keys do, for the mouse and for fingers.
void add_corner_buttons(Screens& screens) {
    const Instance corner =
        add_row(screens.hud, {.anchor = Anchor::top_right, .offset = {-6, 6}, .focusable = false});
    const Instance skip = add_button(corner, "", {.name = "skip"});
    const Instance bag = add_button(corner, "", {.name = "bag"});
    const Instance pause = add_button(corner, "", {.name = "pause"});
    bag.set_image(assets_of(screens.hud).icon("bag"));
    pause.set_image(assets_of(screens.hud).icon("pause"));
    on_pressed(skip, [&screens] { cutscene_of(screens.place()).skip(); });
    on_pressed(bag, [&screens] { open_bag(screens); });
    on_pressed(pause, [&screens] { open_pause_menu(screens); });

    screens.hud.on_tick([=, &screens](double) {
        const Input input = screens.engine().input();
        const bool stands = screens.hero().get<const Health>().points > 0;
        const Sequence cutscene = cutscene_of(screens.place());
        skip.get<Button>().set_caption(tr("Skip ({key})").with("key", key_for(input, skip_action)));
        skip.set_visible(static_cast<bool>(cutscene));
        bag.set_visible(stands && !is_in_scene(screens.place()));
        pause.set_visible(stands);

        if (input.pressed(skip_action)) cutscene.skip();
        if (input.pressed("menu.pause") && pause.visible()) return open_pause_menu(screens);
        if (input.pressed(bag_action) && bag.visible()) open_bag(screens);
    });
}

}  // namespace

void add_controls(Screens& screens) {
    add_touch_controls(screens);
    add_corner_buttons(screens);
    add_key_help(screens);
}

}  // namespace sandbox::adventure
