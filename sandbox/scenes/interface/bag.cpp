// An inventory with drag and drop and tooltips, beside a list that is as cheap as it is long.
#include "scenes/interface/tale.hpp"

namespace sandbox::ember {
namespace {

constexpr int slot_count = 12, pilgrim_count = 10'000;

Instance add_slot(Instance parent, const std::string& name = {}) {
    return add_stack(parent,
                     {.name = name, .size = {56, 56}, .padding = 8, .panel = true, .drop_target = true});
}

void add_book(Instance parent) {
    const Instance column = add_column(parent);
    add_label(column, tr("Book of pilgrims"), {.color = ink::gold});
    std::vector<Phrase> rows;
    rows.reserve(pilgrim_count);
    for (int number = 1; number <= pilgrim_count; ++number) {
        const int nights = 1 + number * number % 23;
        rows.push_back(tr_n("No. {number} stayed {count} night", "No. {number} stayed {count} nights", nights)
                           .with("number", number));
    }
    add_list(column, std::move(rows), {.size = {340, 0}, .fill_y = true});
}

}  // namespace

void add_bag(const Tale& tale) {
    const Instance page =
        add_column(tale.bag, {.anchor = Anchor::center, .gap = 12, .panel = true, .modal = true});
    const Instance halves = add_row(page, {.gap = 24});
    const Instance things = add_column(halves);
    add_label(things, tr("Bag"), {.color = ink::gold});
    const Instance grid = add_grid(things, 4, {.name = "slots"});
    for (int slot = 0; slot < slot_count; ++slot) add_slot(grid);
    const Instance outfit = add_row(things);
    add_label(outfit, tr("Worn"), {.align = Align::end}, {.fill_x = true});
    const Instance worn = add_slot(outfit, "worn");
    add_book(halves);
    on_pressed(add_button(page, tr("Close"), {.anchor = Anchor::center}), tale.closing(tale.bag));
    on_back(page, tale.closing(tale.bag));

    put_in_bag(tale, "moons icon", tr("A charm against the dark."));
    put_in_bag(tale, "magnet icon", tr("A lodestone. It points home."));
    focus_widget(grid.children().front().children().front());

    // What lay in the slot changes places with what is dropped there.
    on_dropped(tale.bag, [&tale, worn](Instance slot, Instance item) {
        for (const Instance other : slot.children()) move_widget(other, item.parent());
        move_widget(item, slot);
        const bool is_shod =
            !worn.children().empty() && worn.children().front().image() == tale.icon("boots icon");
        tale.hero.get<TopDown>().max_speed = walking_speed * (is_shod ? 1.75 : 1);
    });
}

void put_in_bag(const Tale& tale, std::string_view icon, const Phrase& tooltip) {
    for (const Instance slot : get_widget(tale.bag, "slots").children()) {
        if (!slot.children().empty()) continue;
        add_picture(slot, tale.icon(icon), {.size = {39, 39}, .tooltip = tooltip, .draggable = true});
        return;
    }
}

}  // namespace sandbox::ember
