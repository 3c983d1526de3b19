#pragma once

#include "showing.hpp"

namespace sandbox {

// The small, plain look of the widgets over an exhibit.
strata::Theme hud_theme();

// What is written over a scene: its keys along the bottom, its counters on the left and its caption on the
// right.
class Hud {
public:
    struct Parts {
        bool keys = false, counters = false, caption = false;
    };

    explicit Hud(strata::Layout overlay);
    void show(Parts parts, const SceneDef& scene, const Showing& showing, const strata::Stats& stats) const;

private:
    strata::Instance keys_, caption_, counters_, name_, figures_;
};

}  // namespace sandbox
