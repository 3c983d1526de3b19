// An inventory whose slots take what is dropped on them.
// Drag a gem, or pick it up and put it down with Enter or a gamepad.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine;
    const Layout screen = engine.add_layout({.name = "inventory"});
    const ObjectType night =
        engine.define({.name = "night", .image = engine.load_image("assets/night.png"), .origin = {0, 0}});
    screen.add_layer({.name = "night"}).spawn(night, {0, 0}, {.size = {854, 480}});
    const Instance page = add_column(screen, {.anchor = Anchor::center});
    add_label(page, "Your bag", {.scale = 2});

    const Instance grid = add_grid(page, 5);
    std::vector<Instance> slots(15);
    for (Instance& slot : slots)
        slot = add_stack(grid, {.size = {64, 64}, .padding = 8, .panel = true, .drop_target = true});

    const Image gem = engine.load_image("assets/gems-gold.png").region({0, 0}, {48, 48});
    const std::vector<std::pair<std::string, Color>> kinds{
        {"Topaz", {255, 255, 255}}, {"Ruby", {255, 80, 90}}, {"Emerald", {70, 255, 140}}};
    for (std::size_t at = 0; at < kinds.size(); ++at) {
        add_picture(slots[at * 3], gem, {.size = {48, 48}, .tooltip = kinds[at].first, .draggable = true})
            .set_tint(kinds[at].second);
    }

    // What lay in the slot changes places with what is dropped there.
    on_dropped(screen, [](Instance slot, Instance item) {
        for (const Instance other : slot.children()) move_widget(other, item.parent());
        move_widget(item, slot);
    });

    add_label(screen, "Drag a gem, or move it with Enter and the arrows", {.panel = true},
              {.anchor = Anchor::top});
    App(engine, {.title = "Drag and drop"}).run();
}
