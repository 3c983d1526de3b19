// A seeded game that uses every behaviour, for the tests of determinism and saving. The committed save
// fixtures are of this game, so its types, image, clips and registered names may be added to but never
// changed.
#pragma once

#include <strata/strata.hpp>

#include <map>

namespace strata::test {

// What has happened so far. It is part of the state, so an event that is lost or repeated changes the hash.
struct Chronicle {
    std::uint64_t seed = 0;
    int ticks = 0;
    std::map<std::string, int> events{};
};

// What a game does before it starts or loads: types, art and registration. It feeds the input too.
void prepare_random_game(Engine& engine);
Layout start_random_game(Engine& engine, std::uint64_t seed);
// The game's code, for a layout that is new or loaded.
void subscribe_random_game(Layout layout);
// The keys for the layout's next tick.
void feed_input(Layout layout);
// Both of those. It makes the layout current too.
void run_random_game(Layout layout);

}  // namespace strata::test
