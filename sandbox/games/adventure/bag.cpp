// The inventory: a button for each thing that the hero owns, and a word about the one that has the focus.
#include "games/adventure/menus.hpp"

namespace sandbox::adventure {
namespace {

Instance add_item(Instance list, const Item& item, int count) {
    const Phrase caption =
        count == 1 ? item.name : tr("{name} × {count}").with("name", item.name).with("count", count);
    const Instance button = add_button(list, caption, {.name = item.id});
    button.set_image(assets_of(list.layout()).icon(item.icon));
    return button;
}

void describe_focused(Instance about) {
    const Instance focused = focused_widget(about.layout());
    const auto item =
        std::ranges::find(items(), focused ? widget_of(focused).definition().name : "", &Item::id);
    about.get<Label>().set_caption(item != items().end() ? item->about : Phrase());
}

}  // namespace

void open_bag(Screens& screens) {
    const Instance page = add_page(screens, "bag", tr("Bag"));
    const Instance grid = add_grid(page, 2);
    const Instance about = add_label(page, "", {.color = ink::stone}, {.size = {520, 52}});
    for (const Item& item : items()) {
        const int count = screens.hero().get<const Hero>().count(item.id);
        if (count == 0) continue;
        const Instance button = add_item(grid, item, count);
        if (item.id != "potion") continue;
        on_pressed(button, [&screens] {
            if (drink_potion(screens.hero())) close_page(screens);
        });
    }
    add_way_back(screens, page);
    open_page(screens, page);

    screens.menus.on_tick([about](double) { describe_focused(about); }).until_destroyed(page);
    // Before the page, which is modal and takes all input.
    const auto close_by_its_key = [&screens](double) {
        const Input input = screens.engine().input();
        if (!input.pressed(bag_action)) return;
        input.consume(bag_action);
        close_page(screens);
    };
    screens.menus.on_tick(close_by_its_key, Phase::early, before_widgets).until_destroyed(page);
}

}  // namespace sandbox::adventure
