#pragma once

#include <strata/detail/state_bag.hpp>
#include <strata/platformer.hpp>
#include <strata/wake_zones.hpp>

namespace strata::detail {

// Wakes the bodies at rest when a solid or a jump-through changes beside them.
class RestingBodies : TransientState {
public:
    explicit RestingBodies(Layout layout);

    // Whether the solids have nothing to do to an idle body. If so, it is watched over from now on.
    bool admit(Instance body);
    // The same for one whose step has just found its floor.
    bool admit(Instance body, const Platformer& platformer);

    // Call it before a loop over bodies, and within it after whatever may have moved a solid.
    void wake_disturbed() { zones_.wake_disturbed(); }
    // The same, unless a platformer's step cannot have moved one.
    void wake_after_step(Instance body);
    void wake_beside(Instance instance);

private:
    WakeZones zones_;
};

}  // namespace strata::detail
