/// @file
/// Cameras that follow and shake.
#pragma once

#include <strata/camera.hpp>
#include <strata/detail/behavior_memory.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/fwd.hpp>

#include <cstdint>
#include <optional>

namespace STRATA_ONE_PER_PROGRAM strata {

/// A behaviour that keeps a camera on its instance, after everything else in the tick has moved.
///
/// Several instances may share a camera. It then follows the mean of their aims, with the dead zone,
/// smoothing and bounds of the oldest. It cuts when the first is added, on the first tick and as soon as one
/// of them or an ancestor teleports, and stays where it is when the last is gone. A cut that is due when a
/// tick goes to its layout is made before the next frame. On a layer with parallax, it goes where the
/// instance appears centred.
struct CameraFollow {
    Camera camera{};       ///< Of its own layout. Null: the main one.
    Vec2 offset{};         ///< From the instance's position to the point aimed at, in pixels.
    Vec2 dead_zone{};      ///< The size of a centred box in which the aim moves freely, in world pixels.
    double smoothing = 0;  ///< Seconds in which the camera closes 63% of a gap. 0: at once.
    Vec2 look_ahead{};     ///< Aims this many seconds of the instance's motion ahead, along each axis.
    double look_ahead_smoothing = 0.3;  ///< As `smoothing`, for changes in the look-ahead.
    /// The camera heads only for places where its view is inside this, so it glides from room to room.
    std::optional<Rect> bounds{};

    /// Makes the camera cut to its aim the next time that it follows, even at a time scale of 0.
    void cut() { memory.cuts = true; }

    detail::CameraFollowMemory memory{};  ///< The system's own.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void validate_in(const Layout& layout) const;
    void fields(Archive& archive);
    static constexpr bool never_sleeps = true;
};

/// A behaviour that shakes a camera, less and less, and then removes itself. Add it to any instance that
/// will outlast it. Shakes on several instances add up. It sets Camera::shake_offset, so only drawing sees
/// it.
struct CameraShake {
    double magnitude = 8;   ///< The farthest that it reaches, in world pixels.
    double duration = 0.4;  ///< Seconds.
    double frequency = 25;  ///< Changes of direction a second. Positive.
    Camera camera{};        ///< Of its own layout. Null: the main one.

    double elapsed = 0;                   ///< Seconds so far.
    std::optional<std::uint64_t> seed{};  ///< Picks its path. Unset: from Layout::random.

    detail::CameraShakeMemory memory{};  ///< The system's own.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void validate_in(const Layout& layout) const;
    void fields(Archive& archive);
    static constexpr bool never_sleeps = true;
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
