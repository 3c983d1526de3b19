// Loads saves of the campaign in a process that sets itself up in another order. It plays each to the given
// tick, and prints the hash of the whole game.
//
//     random_campaign [FILE TICK]...
#include "replay/random_campaign/campaign.hpp"

#include <strata/formats.hpp>

#include <iostream>

using namespace strata;

int main(int count, char** arguments) {
    try {
        Engine engine({.seed = 999});
        test::Campaign campaign(engine, true);
        for (int at = 1; at + 1 < count; at += 2) {
            load_game(engine, arguments[at],
                      {.subscribe = [&](Layout layout) { campaign.subscribe(layout); }});
            while (campaign.ticks() < std::stoi(arguments[at + 1])) campaign.step();
            std::cout << state_hash(engine) << '\n';
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
