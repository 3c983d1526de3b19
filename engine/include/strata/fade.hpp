/// @file
/// Fading in and out.
#pragma once

#include <strata/detail/component_type.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/fwd.hpp>
#include <strata/subscription.hpp>

#include <functional>
#include <optional>

namespace STRATA_ONE_PER_PROGRAM strata {

/// The parts of a Fade, in order.
enum class FadeStage { in, wait, out, done };

/// A behaviour that fades an instance in, waits, fades it out and destroys it. If it does not destroy the
/// instance, it removes itself. One that fades in hides the instance as soon as it is added.
struct Fade {
    double in = 0;                  ///< Seconds.
    double wait = 0;                ///< Seconds, during which the opacity is left alone.
    std::optional<double> out = 1;  ///< Seconds. Unset: it ends after the wait, and destroys nothing.
    bool destroy = true;            ///< Whether fading out ends the instance.
    /// The opacity between fading in and out. Unset: the instance's; but a fade in takes that of a fade under
    /// way which it replaces, and 1 in place of 0. A tween of the opacity changes it, as does any change of
    /// opacity during the wait.
    std::optional<double> peak{};

    FadeStage stage = FadeStage::in;  ///< The part under way.
    double elapsed = 0;               ///< Seconds into it.

    /// The engine's hooks: see component.hpp and Archive.
    static void install(Layout layout);
    void validate() const;
    void fields(Archive& archive);
};

/// @cond
template <> inline constexpr double Fade::* detail::counts_at_rest<Fade> = &Fade::elapsed;
/// @endcond

/// Fires as each of `in`, `wait` and `out` ends, even one that takes no time, and before the instance is
/// destroyed. A callback that adds a new Fade keeps it alive.
Subscription on_fade_stage(Instance instance, std::function<void(FadeStage)> fn);
/// The same for every instance that passes a filter.
Subscription on_fade_stage(Layout layout, const Filter& filter, std::function<void(Instance, FadeStage)> fn);

}  // namespace STRATA_ONE_PER_PROGRAM strata
