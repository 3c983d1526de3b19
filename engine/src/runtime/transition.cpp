#include "runtime/transition.hpp"

#include "base/check.hpp"
#include "runtime/engine_state.hpp"

namespace strata {

using namespace detail;

void Transition::validate() const {
    known(kind, TransitionKind::wipe, "a transition's kind");
    not_negative(duration, "a transition's duration");
    known(direction, TransitionDirection::down, "a transition's direction");
}

double TransitionRun::length(double tick_rate) const {
    constexpr double rounding = 1e-6;  // so that 0.1 seconds are six ticks at 60 a second
    return std::max(std::ceil(transition.duration * tick_rate - rounding), 1.0);
}

double TransitionRun::progress(double tick_rate, double share) const {
    return std::clamp((static_cast<double>(ticks_done) - 1 + share) / length(tick_rate), 0.0, 1.0);
}

void detail::begin_transition(EngineState& engine, const Transition& transition, LayoutState& to) {
    if (transition.kind == TransitionKind::none || transition.duration == 0) return;
    const std::uint64_t picture = ++engine.transitions_begun;
    for (TransitionViewer* const viewer : std::vector(engine.transition_viewers)) viewer->capture(picture);
    engine.set_transition({transition, to.world.serial(), picture});
}

}  // namespace strata
