/// @file
/// Things that swing to and fro.
#pragma once

#include <strata/detail/behavior_memory.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/fwd.hpp>
#include <strata/math.hpp>

#include <vector>

namespace STRATA_ONE_PER_PROGRAM strata {

/// What a Sine swings. For a child, its local pose.
enum class SineProperty {
    x,        ///< Pixels.
    y,        ///< Pixels.
    forward,  ///< Pixels along the instance's angle.
    width,    ///< Pixels.
    height,   ///< Pixels.
    size,     ///< Pixels of width, with the height in proportion.
    scale,    ///< Added to both factors, away from zero.
    angle,    ///< Degrees.
    opacity,  ///< Added to the opacity, which stays between 0 and 1.
    value,    ///< Nothing but Sine::value.
};

/// The shape of one period, between -1 and 1.
enum class Waveform {
    sine,              ///< Rises from 0.
    triangle,          ///< Rises from 0.
    square,            ///< 1, then -1.
    sawtooth,          ///< Rises from 0, and drops halfway.
    reverse_sawtooth,  ///< Falls from 0, and jumps up halfway.
};

/// A behaviour that adds a wave to a property. A tween moves the wave's middle, and so does any other change
/// to the property; without any, it never drifts. Removing, replacing or assigning to it, or changing
/// `property`, takes the wave back off. A copy of a running one goes on from its phase, about the property as
/// it finds it.
struct Sine {
    SineProperty property = SineProperty::x;  ///< What swings.
    Waveform waveform = Waveform::sine;       ///< The shape of the swing.
    double period = 4;                        ///< Seconds. Positive.
    double magnitude = 50;      ///< From the middle to a crest. A negative one turns the wave over.
    double phase = 0;           ///< Where in its period it is, from 0 to 1. It advances.
    bool random_phase = false;  ///< Starts at a phase from Layout::random instead.

    bool paused = false;  ///< Holds the wave where it is.

    double value = 0;  ///< The wave now, times the magnitude.

    detail::SineMemory memory{};  ///< The system's own.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

/// Several waves on one instance, as for a circle: x and y, a quarter of a period apart. They add up.
struct Sines {
    std::vector<Sine> waves{};  ///< Each as if it were alone.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
