// Several random games that a player moves between, with a menu, an engine state that points into them all,
// and callbacks that now and then throw. The stored save of version 2 is of this game, so its names never
// change.
#pragma once

#include "replay/random_game/random_game.hpp"

#include <set>

namespace strata::test {

struct Progress {
    int ticks = 0;
    int visits = 0;
    int paint = 0;            // adds up the colours of banners, so that a wrong image changes the hash
    std::uint64_t trace = 0;  // changes with the order in which callbacks run
    Layout target{};          // where the player is going
    Layout abandoned{};
    Layout menu{};
    std::set<Instance> trophies{};
    Timer alarm{};
    Timer fuse{};
    Layer home{};
};

class Campaign {
public:
    // `mirrored` loads the assets, and registers the types, in the opposite order.
    Campaign(Engine& engine, bool mirrored);

    void start();
    void subscribe(Layout layout);
    // One tick, and whatever the player does before it. Returns false if a callback threw.
    bool step();
    int ticks() const { return engine_.state<Progress>().ticks; }

    // Is told of each kind of callback as one runs. It must not change the game.
    std::function<void(std::string_view kind)> witness = [](std::string_view) {};

private:
    void hear(std::string_view kind, double chance_of_throwing);
    Layout add_level();
    void play(Layout layout);
    void travel(Layout from);
    void arrive();

    Engine& engine_;
    Layout menu_;
    std::array<Image, 2> banners_;
};

}  // namespace strata::test
