#pragma once

#include <strata/particles.hpp>

namespace strata::detail {

// Throws for the first value that is out of range.
const ParticleEmitterDef& checked(const ParticleEmitterDef& def);

}  // namespace strata::detail
