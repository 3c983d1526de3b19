// Sprites scattered evenly over a world of any size, under a view that circles its middle.
#pragma once

#include "screen.hpp"

#include <strata/strata.hpp>

namespace bench {

struct SceneryDef {
    int count = 30'000;  // to every 6400 by 6400
    strata::RenderCells cells = strata::RenderCells::off;
    double moving = 0;  // the share that walk to and fro at 100 pixels a second
    glm::ivec2 viewport{1920, 1080};
    bool one_screen = false;  // all are in view instead, and it stands still
    bool y_sort = false;
};

// Every world of 10,000 or more shows the same picture, and the sprites in it are spread over all its memory.
class Scenery {
public:
    explicit Scenery(const SceneryDef& def);

    // How many instances the latest frame considered and drew.
    std::string note() const;

protected:
    strata::Engine engine_;
    strata::Layout layout_ = engine_.add_layout({.name = "race"});
    strata::Layer layer_;

private:
    struct Walker {
        strata::Instance instance;
        strata::Vec2 velocity;
    };

    std::vector<Walker> walkers_;
};

// A tick, and the list of what is in view.
class SceneryList : public Scenery {
public:
    using Scenery::Scenery;
    std::uint64_t step();
};

// A tick and a draw.
class SceneryFrame : public Scenery {
public:
    SceneryFrame(SharedScreen on, const SceneryDef& def);
    std::uint64_t step();

private:
    SharedScreen screen_;
    strata::Renderer renderer_;
};

}  // namespace bench
