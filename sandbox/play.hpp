#pragma once

#include "options.hpp"
#include "scene.hpp"

namespace sandbox {

// Builds a scene, runs it until it is closed or out of frames, and writes the outputs that were asked for.
void play(const SceneDef& scene, const Options& options);

}  // namespace sandbox
