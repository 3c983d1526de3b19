// A transition that is under way may hold the current layout still, so it is part of a whole game.
#pragma once

#include "saving/serializer.hpp"

namespace strata::detail {

// Nothing is written or hashed while there is none. When loading, its layout must be current already.
void serialize_transition(Serializer& serializer);

}  // namespace strata::detail
