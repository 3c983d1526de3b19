// One of the sandbox's games in an engine of its own, with no window and no sound.
#pragma once

#include "games/game.hpp"
#include "support/checks.hpp"

namespace strata::test {

struct GameSetup {
    std::uint64_t seed = 0;
    bool autoplay = false;
    std::size_t count = 0;
    std::filesystem::path save_file{};
};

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
