// What widgets cost while they are idle, and while a long list is scrolled.
#include "screen.hpp"

#include <strata/strata.hpp>

namespace bench {
namespace {

using namespace strata;

// A tick of 200 moving sprites, with or without a menu beside them.
struct IdleMenu {
    explicit IdleMenu(int widgets) {
        const ObjectType mover =
            engine.define({.name = "mover", .size = {8, 8}, .components = {Velocity{{30, 0}}}});
        const Layer layer = layout.add_layer({});
        for (int count = 0; count < 200; ++count) layer.spawn(mover, {0, count * 10});
        if (widgets > 0) {
            const Instance column = add_scroll_column(layout);
            for (int count = 0; count < widgets; ++count) add_slider(column, "Volume");
        }
        engine.tick();  // the first looks at each menu once
    }

    std::uint64_t step() {
        engine.tick();
        return layout.stats().instances_ticked;
    }

    Engine engine;
    Layout layout = engine.add_layout({});
};

// The wheel goes to and fro in the middle of the list.
struct ScrolledList {
    ScrolledList(SharedScreen on, int count) : screen(std::move(on)), renderer(engine, screen->sdl) {
        std::vector<Phrase> rows;
        rows.reserve(static_cast<std::size_t>(count));
        for (int row = 0; row < count; ++row) rows.emplace_back("Player " + std::to_string(1'000'000 + row));
        add_list(layout, std::move(rows), {.size = {600, 700}}).get<List>().set_value(count / 2 - 30);
        engine.input().move_pointer({100, 100});
    }

    std::uint64_t step() {
        engine.input().scroll({0, engine.tick_count() / 40 % 2 == 0 ? -0.5 : 0.5});
        engine.tick();
        renderer.draw(layout);
        screen->finish();
        return layout.stats().instances_drawn;
    }

    SharedScreen screen;
    Engine engine{{.viewport = Screen::size}};
    Layout layout = engine.add_layout({});
    Renderer renderer;
};

std::vector<Contender> idle_menus() {
    return {contender<IdleMenu>("no widgets", 0), contender<IdleMenu>("10 widgets", 10),
            contender<IdleMenu>("1,000 widgets", 1000)};
}

std::vector<Contender> scrolled_lists() {
    const SharedScreen shared = std::make_shared<const Screen>();
    return {contender<ScrolledList>("100 rows", shared, 100),
            contender<ScrolledList>("100,000 rows", shared, 100'000)};
}

const bool added_widgets =
    add_race({.name = "Tick beside an idle interface", .contenders = idle_menus, .steps_per_turn = 2000}) &&
    add_race({.name = "Scrolling a list",
              .contenders = scrolled_lists,
              .steps_per_turn = 80,
              .goals = {{"100,000 rows", 1.5, Goal::times_the_time, {"100 rows"}}}});

}  // namespace
}  // namespace bench
