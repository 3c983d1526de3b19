/// @file
/// The options of an engine.
#pragma once

#include <strata/math.hpp>

#include <cstdint>

namespace strata {

/// Options for Engine.
struct EngineConfig {
    glm::ivec2 viewport{854,
                        480};  ///< The design size: that of the screen, unless Scaling::expand adds to it.
    double tick_rate = 60;     ///< Ticks a second.
    std::uint64_t seed = 0;    ///< Where random numbers start.
    int max_ticks_per_advance = 8;  ///< Beyond this a slow game slows down rather than freezes.
};

}  // namespace strata
