// Solids that walk about. A grid leaves them out, since each would block the cells under itself, and so both
// its own way and that of whoever chases it.
#pragma once

#include <strata/layout.hpp>

namespace strata::detail {

// One of a layout's states.
struct Travellers : TransientState {
    // Whether an instance is one, or is attached to one.
    bool include(Instance instance) const {
        for (; is_one != nullptr && instance; instance = instance.parent()) {
            if (is_one(instance)) return true;
        }
        return false;
    }

    bool (*is_one)(Instance) = nullptr;
};

// Has the grids look again at an instance that becomes a traveller or ceases to be one.
void remap_traveller(Instance instance);

}  // namespace strata::detail
