#pragma once

#include "api/pose_hooks.hpp"

#include <strata/layout.hpp>
#include <strata/platformer.hpp>

namespace strata::detail {

// Has pixel snap keep each Platformer on the pixels of its floor.
inline void snap_riders_to_floors(Layout layout) {
    hook_riders(layout, component_type<Platformer>(), [](Instance body) {
        const auto& platformer = body.get<const Platformer>();
        return StandsOn{platformer.floor, platformer.up()};
    });
}

}  // namespace strata::detail
