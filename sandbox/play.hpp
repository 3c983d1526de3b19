#pragma once

#include "options.hpp"

namespace sandbox {

// Builds a scene, runs it until it is closed or out of frames, and writes the outputs that were asked for.
// A replay that diverges throws std::runtime_error after that.
void play(const Options& options);

}  // namespace sandbox
