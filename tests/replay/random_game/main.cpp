// Plays the random game and prints its state hash, as a process of its own.
//
//     random_game seed=N | load=FILE  ticks=N  [fps=N] [cells=off] [save=FILE]
#include "replay/random_game/random_game.hpp"

#include <strata/formats.hpp>

#include <iostream>

using namespace strata;
using namespace strata::test;

namespace {

void play(std::map<std::string, std::string>& options) {
    Engine engine;
    prepare_random_game(engine);
    const Layout layout = options.contains("load") ? restore_snapshot(engine, load_snapshot(options["load"]))
                                                   : start_random_game(engine, std::stoull(options["seed"]));
    run_random_game(layout);
    layout.set_collision_cells(options["cells"] != "off");
    layout.layer("main").set_render_cells(options["cells"] == "off" ? RenderCells::off : RenderCells::on);

    const std::uint64_t ticks = std::stoull(options["ticks"]);
    engine.on_tick_end([&] { engine.set_paused(engine.tick_count() == ticks); });
    while (engine.tick_count() < ticks) {
        if (options.contains("fps")) {
            engine.advance(1 / std::stod(options["fps"]));
            layout.layer("main").draw_order();
        } else {
            engine.tick();
        }
    }
    if (options.contains("save")) save_snapshot(take_snapshot(layout), options["save"]);
    std::cout << state_hash(layout) << '\n';
}

}  // namespace

int main(int count, char** arguments) {
    std::map<std::string, std::string> options;
    for (const std::string_view argument : std::span(arguments + 1, static_cast<std::size_t>(count - 1)))
        options[std::string(argument.substr(0, argument.find('=')))] =
            argument.substr(argument.find('=') + 1);
    try {
        play(options);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
