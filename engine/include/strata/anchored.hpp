/// @file
/// Instances that stay at an edge of the screen, whatever its shape.
#pragma once

#include <strata/anchor.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/fwd.hpp>

namespace strata::detail {

struct AnchoredMemory {
    void fields(Archive& archive);

    Vec2 screen{};  // the size of the one that it was placed on
};

}  // namespace strata::detail

namespace STRATA_ONE_PER_PROGRAM strata {

/// Keeps an instance's position at a place on the screen, on any layer, as the main camera shows it. The
/// instance goes there when this is added, and follows a resize even while its layout is paused.
struct Anchored {
    Anchor anchor = Anchor::top_left;  ///< The place.
    Vec2 offset{};                     ///< From there, in screen pixels: `{-8, 8}` is inside the top right.
    detail::AnchoredMemory memory{};   ///< The system's own.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
    /// It keeps its place even while its instance is asleep.
    static constexpr bool never_sleeps = true;
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
