/// @file
/// Keeping many instances apart.
#pragma once

#include <strata/detail/behavior_memory.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/fwd.hpp>
#include <strata/math.hpp>

#include <optional>

namespace STRATA_ONE_PER_PROGRAM strata {

/// A behaviour that makes an instance a soft circle about its position, which other such circles push away.
/// Whatever else moves the instance goes on moving it.
///
/// A member that walks into another also gives up part of its step, so a crowd that presses towards one point
/// queues instead of collapsing. Members on the same spot part in directions from Layout::random. The cost is
/// linear in their number, however they are piled. Shapes play no part, and positions are compared as they
/// are, whatever their layers.
struct Crowd {
    double radius = 0;       ///< In pixels. Zero: half the instance's smaller side, as scaled.
    double mass = 1;         ///< Positive. Of two members, the lighter gives way more.
    bool immovable = false;  ///< It pushes and is never pushed.
    double stiffness = 0.5;  ///< The share of an overlap that is undone in 1/60 s, from 0 to 1.
    int group = 0;           ///< Only members of one group meet.
    /// Whether solids stop it: it slides along them when it is pushed or takes a step of up to 64 pixels, and
    /// moving ones push it.
    bool avoid_solids = true;

    bool crushed = false;  ///< Whether solids leave it no room. The others then do not move it.

    detail::CrowdMemory memory{};  ///< The system's own.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
