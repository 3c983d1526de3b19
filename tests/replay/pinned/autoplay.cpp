// Lets one of the sandbox's games play itself, with no window and no sound, and prints its state hash.
//
//     autoplay GAME TICKS COUNT
#include "games/game.hpp"

#include <iostream>

using namespace strata;

int main(int count, char** arguments) {
    const std::map<std::string, decltype(&sandbox::start_tactics)> games{
        {"adventure", sandbox::start_adventure},
        {"open-world", sandbox::start_open_world},
        {"platformer", sandbox::start_platformer},
        {"survivors", sandbox::start_survivors},
        {"tactics", sandbox::start_tactics}};
    if (count != 4 || !games.contains(arguments[1])) {
        std::cerr << "Usage: autoplay adventure|open-world|platformer|survivors|tactics TICKS COUNT\n";
        return 1;
    }

    Engine engine({.seed = 1});
    Audio audio(engine, {.silent = true});
    const auto game = games.at(arguments[1])({.engine = engine,
                                              .audio = audio,
                                              .assets = GAME_ASSETS,
                                              .autoplay = true,
                                              .count = std::stoul(arguments[3])});
    for (int left = std::stoi(arguments[2]); left > 0; --left) engine.tick();
    std::cout << state_hash(engine) << '\n';
}
