/// @file
/// Waking components that are at rest when something happens near them.
#pragma once

#include <strata/filter.hpp>
#include <strata/layout.hpp>

#include <memory>
#include <span>

namespace strata {

/// The parts of the world that resting components depend on, such as a guard's range of sight. Zones in which
/// nothing happens cost no time. It must not outlive its engine, and needs no saving, since everything is
/// awake after a load. See Layout::each_busy.
class WakeZones {
public:
    /// What of a collider counts as being in a zone.
    enum class Extent {
        shape,               ///< The box around its shape.
        shape_and_position,  ///< Its position too, which Layout::nearest goes by.
    };

    /// Watches the colliders of a filter's types, families and components, as a CollisionWatch does.
    WakeZones(Layout layout, const Filter& watched, Extent extent = Extent::shape);
    WakeZones(WakeZones&&) noexcept;
    WakeZones& operator=(WakeZones&&) noexcept;
    ~WakeZones();

    /// Gives an instance a zone, in its layer's coordinates, in place of any that it had. Throws
    /// `invalid_argument` for NaN, infinity and an instance of another layout.
    void set(Instance instance, Rect zone);
    /// Has the next change of a camera or of a layer's transform disturb an instance that has a zone. `set`
    /// does this itself if the zone holds a watched collider of a layer that slides over its own.
    void wake_with_camera(Instance instance);

    /// Wakes the components of each instance in whose zone a watched collider has come, gone, moved or
    /// changed, and drops its zone. Call it before the system's loop. Returns those instances, until the next
    /// call.
    std::span<const Instance> wake_disturbed();
    /// The same for each zone that touches a region of the world.
    std::span<const Instance> wake_in(Rect region);
    /// Whether there is no zone.
    bool empty() const;

private:
    struct Data;

    std::unique_ptr<Data> data_;
};

}  // namespace strata
