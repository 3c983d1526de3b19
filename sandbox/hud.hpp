// What is written over every scene.
#pragma once

#include "showing.hpp"
#include "ui.hpp"

namespace sandbox {

// Along the bottom of the screen.
void draw_key_help(strata::Canvas& canvas, Ui& ui, const SceneDef& scene);

// In the top-right corner.
void draw_caption(strata::Canvas& canvas, Ui& ui, const Showing& showing);

// In the top-left corner.
void draw_counters(strata::Canvas& canvas, Ui& ui, const SceneDef& scene, const Showing& showing,
                   const strata::Stats& stats);

}  // namespace sandbox
