/// @file
/// Stopping what is far from every camera.
#pragma once

#include <strata/detail/visibility.hpp>
#include <strata/fwd.hpp>
#include <strata/subscription.hpp>

#include <functional>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Puts its instance to sleep, with its children, while it is far from every camera's view and every
/// KeepAwake. That is decided as each tick begins.
///
/// A sleeper takes no time. Its behaviours, timers, tweens, clips and particles stand still, and Layout::each
/// over components skips it. It still draws, collides and is saved.
struct SleepWhenFar {
    /// How much farther than `distance` it has to be to fall asleep, so that one on the edge does not
    /// flicker.
    static constexpr double margin = 64;

    /// It wakes when the box around it and its children is this near, in its layer's pixels. Not negative.
    double distance = 400;

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

/// Keeps its instance awake, and what is near it, as a camera's view does. It has no effect while its
/// instance has been put to sleep by hand. A CameraFollow counts as one with a distance of 0.
struct KeepAwake {
    /// Whatever is this near stays awake, even if its own SleepWhenFar::distance is less. Not negative.
    double distance = 0;

    /// The engine's hooks: see component.hpp and Archive.
    void validate() const;
    void fields(Archive& archive);
    static constexpr bool never_sleeps = true;
};

/// Fires as a tick begins if the instance has woken since the last began, whatever woke it.
Subscription on_wake(Instance instance, std::function<void()> fn);
/// The same for each instance that passes a filter, in id order.
Subscription on_wake(Layout layout, const Filter& filter, std::function<void(Instance)> fn);

/// Fires as a tick begins if the instance has fallen asleep since the last began. One that is spawned far
/// away does so in its first tick.
Subscription on_sleep(Instance instance, std::function<void()> fn);
/// The same for each instance that passes a filter, in id order.
Subscription on_sleep(Layout layout, const Filter& filter, std::function<void(Instance)> fn);

}  // namespace STRATA_ONE_PER_PROGRAM strata
