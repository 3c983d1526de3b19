// One of the sandbox's games in an engine of its own, with no window and no sound.
#pragma once

#include "games/kit/game_menu.hpp"
#include "support/checks.hpp"

namespace strata::test {

struct GameSetup {
    std::uint64_t seed = 0;
    bool autoplay = false;
    std::size_t count = 0;
    std::filesystem::path save_file{};
};

// What the menu over a game shows. It has no title if none is open.
inline sandbox::GameMenu menu_over(Layout game) {
    const Layout overlay = sandbox::menu_of(game);
    sandbox::GameMenu menu;
    if (!overlay) return menu;
    overlay.each<const Label>([&](Instance, const Label& label) {
        (label.definition().name == "title" ? menu.title : menu.text) =
            translate(game.engine(), label.caption());
    });
    overlay.each<const Button>(
        [&](Instance, const Button& button) { menu.choices.push_back(button.definition().name); });
    return menu;
}

struct GameRig {
    using Start = std::unique_ptr<sandbox::Game> (*)(const sandbox::GameContext&);

    GameRig(Start start, const GameSetup& setup)
        : engine({.seed = setup.seed}), game(start({engine, audio, GAME_ASSETS, setup.autoplay, setup.count,
                                                    setup.save_file, [this] { has_quit = true; }})) {}

    void tick(int count = 1) {
        for (int done = 0; done < count; ++done) engine.tick();
    }
    // Holds a key or a button for one tick, and lets a second tick see it come up.
    void tap(Control control) {
        engine.input().press(control);
        tick();
        engine.input().release(control);
        tick();
    }
    double operator[](const std::string& figure) const { return game->report().at(figure); }

    Engine engine;
    Audio audio{engine, {.silent = true}};
    bool has_quit = false;
    std::unique_ptr<sandbox::Game> game;
};

}  // namespace strata::test
