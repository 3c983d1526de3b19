/// @file
/// What happens at the edges of the layout, the view or a rectangle.
///
/// Each behaviour here measures the instance by Instance::bounds, in its layer's coordinates.
#pragma once

#include <strata/detail/visibility.hpp>
#include <strata/fwd.hpp>
#include <strata/math.hpp>

#include <optional>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Whose edges count.
enum class Edges {
    /// Layout::bounds. In a layout without bounds it is the view, except for the one instance that the camera
    /// follows everywhere, which has no edges.
    layout,
    view,  ///< Layer::view_bounds. A camera whose target has teleported is there already.
};

/// A behaviour that teleports an instance which has wholly left by one edge to just beyond the opposite one.
/// It keeps the overshoot, so instances keep their spacing.
struct Wrap {
    Edges edges = Edges::layout;  ///< Whose edges count.
    std::optional<Rect> rect{};   ///< Counts instead of `edges`.
    double margin = 0;            ///< Pixels by which the edges move outwards; inwards if negative.
    bool by_position = false;     ///< Wraps as soon as its position crosses.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

/// A behaviour that keeps an instance inside the edges. One that is too large is centred.
///
/// A Platformer or a TopDown loses its speed into an edge, but an edge is no floor to stand on.
struct KeepInside {
    Edges edges = Edges::layout;  ///< Whose edges count.
    std::optional<Rect> rect{};   ///< Counts instead of `edges`.
    double margin = 0;            ///< Pixels by which the edges move outwards; inwards if negative.
    bool by_position = false;     ///< Keeps only its position inside.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

/// A behaviour that destroys an instance which is wholly outside the edges, after the tick's collision
/// events.
struct DestroyOutside {
    Edges edges = Edges::layout;  ///< Whose edges count.
    std::optional<Rect> rect{};   ///< Counts instead of `edges`.
    double margin = 0;            ///< Pixels by which the edges move outwards; inwards if negative.
    bool wait_for_entry = false;  ///< Spares it until it has been inside, which clears this.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
