// What pixel snap needs beyond poses: whom to ask what rides on what, and what it drew last. Only drawing
// reads it, so no save holds it.
#pragma once

#include "base/ids.hpp"
#include "base/index_map.hpp"

#include <strata/detail/component_type.hpp>
#include <strata/math.hpp>

#include <array>
#include <functional>
#include <optional>

namespace strata::detail {

struct SnapState {
    struct Floor {
        Slot slot = none;
        Vec2 up{};
    };
    struct Target {
        Slot slot = none;
        std::optional<Rect> bounds{};  // of the view
    };

    // One axis of a camera and its target in a frame.
    struct Scroll {
        double camera = 0, target = 0;              // exactly, in the layer
        double shown_camera = 0, shown_target = 0;  // as drawn, in whole pixels of the output
        double way = 0;                             // the sign of the camera's latest move
    };
    struct LastFrame {
        double scale = 0;
        std::uint64_t cut_count = 0;
        std::array<Scroll, 2> axes{};
    };
    // How far a floor was from whole pixels when a rider stepped on it.
    struct Boarding {
        InstanceKey rider = 0, floor = 0;
        Vec2 fraction{};
    };

    const ComponentType* rider_component = nullptr;
    std::function<Floor(Slot)> floor_of;           // of one that has that component
    std::function<Target(CameraIndex)> target_of;  // may be empty

    std::vector<LastFrame> last_frames;  // by camera
    std::vector<Boarding> boardings;     // by the rider's slot
    IndexMap carrier_places;             // kept for its memory
};

}  // namespace strata::detail
