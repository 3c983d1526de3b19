#pragma once

#include <strata/particles.hpp>

namespace strata::detail {

// A component on the instances whose emitters have something to do. A tick visits no others.
struct EmitterAwake {
    static constexpr bool is_bookkeeping = true;
};

// Throws for the first value that is out of range.
ParticleEmitterDef checked(const ParticleEmitterDef& def);

}  // namespace strata::detail
