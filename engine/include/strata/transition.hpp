/// @file
/// How the picture goes from one layout to the next.
#pragma once

#include <strata/color.hpp>

#include <cstdint>

namespace strata {

/// What a Transition looks like.
enum class TransitionKind : std::uint8_t {
    none,   ///< A cut.
    fade,   ///< The old picture fades to a colour, and the new one from it.
    slide,  ///< The new picture pushes the old one off the screen.
    wipe,   ///< Both stand still, and an edge that crosses the screen uncovers the new one.
};

/// Which way the pictures of a slide move on the screen, or the edge of a wipe.
enum class TransitionDirection : std::uint8_t { left, right, up, down };

/// Shows the old layout's last picture giving way to the new layout, under the overlays. See Engine::go_to
/// and Engine::transition_progress.
struct Transition {
    TransitionKind kind = TransitionKind::none;  ///< What it looks like.
    double duration = 0;  ///< Seconds in all, rounded up to whole ticks. No time scale applies. Zero: a cut.
    /// Of a fade. The more transparent it is, the more the old picture dissolves straight into the new.
    Color color{0, 0, 0};
    TransitionDirection direction = TransitionDirection::left;  ///< Of a slide or a wipe.
    /// Whether the new layout stands still from its first tick until the end, as under an overlay that
    /// pauses.
    bool pauses = true;

    /// Half of the time goes to the colour, and half from it.
    static constexpr Transition fade(double seconds, Color color = {0, 0, 0}) {
        return {.kind = TransitionKind::fade, .duration = seconds, .color = color};
    }
    /// With `left`, the new layout comes in from the right, as for a hero who has left by the right edge.
    static constexpr Transition slide(double seconds,
                                      TransitionDirection direction = TransitionDirection::left) {
        return {.kind = TransitionKind::slide, .duration = seconds, .direction = direction};
    }
    /// With `left`, the new layout shows first at the right edge.
    static constexpr Transition wipe(double seconds,
                                     TransitionDirection direction = TransitionDirection::left) {
        return {.kind = TransitionKind::wipe, .duration = seconds, .direction = direction};
    }

    /// Throws `invalid_argument` for a duration that is negative or not finite, and for an unknown kind or
    /// direction.
    void validate() const;

    bool operator==(const Transition&) const = default;
};

}  // namespace strata
