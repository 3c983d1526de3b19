#pragma once

#include <strata/particles.hpp>

namespace strata::detail {

// Throws for the first value that is out of range.
ParticleEmitterDef checked(const ParticleEmitterDef& def);

}  // namespace strata::detail
