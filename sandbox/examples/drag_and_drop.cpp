// An inventory. Drag a gem, or pick it up with Enter or a gamepad. Run it from the project's folder.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine;
    const Layout screen = engine.add_layout({.name = "inventory", .background = {36, 58, 70}});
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

    App(engine, {.title = "Drag and drop"}).run();
}
