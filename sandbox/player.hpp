#pragma once

#include "scene.hpp"

namespace sandbox {

struct PlayerDef {
    strata::Vec2 start{};  // where its feet are
    strata::Rect area{};   // its feet stay inside
    double scale = 1;
    double speed = 260;  // pixels a second
};

// Spawns a figure that walks where the input steers. While it stands, nothing touches it.
strata::Instance spawn_player(const SceneContext& context, strata::Layer layer, const PlayerDef& def);

}  // namespace sandbox
