// A transition as the simulation knows it. Its pictures are the renderers' own: see
// frame/transition_pictures.hpp.
#pragma once

#include <strata/transition.hpp>

namespace strata::detail {

class EngineState;
class LayoutState;

// It lasts one tick longer than it is under way, since the frames after its last tick still lead up to that.
struct TransitionRun {
    double length(double tick_rate) const;  // in ticks
    bool is_under_way(double tick_rate) const { return static_cast<double>(ticks_done) < length(tick_rate); }
    // From 0 to 1, at a share of the way from the last tick to the latest.
    double progress(double tick_rate, double share = 1) const;

    Transition transition{};
    std::uint32_t layout = 0;   // the serial number of the one that it leads to
    std::uint64_t picture = 0;  // what the renderers know the old picture by; 0 if there is none
    std::uint64_t ticks_done = 0;
    bool layout_has_ticked = false;
};

// What shows an engine's transitions.
class TransitionViewer {
public:
    // Keeps a picture of what the current layout shows now. Nothing that goes wrong in it reaches the game.
    virtual void capture(std::uint64_t picture) = 0;

protected:
    ~TransitionViewer() = default;
};

// Is due just before `to` becomes current, which it may be already. It does nothing for a cut.
void begin_transition(EngineState& engine, const Transition& transition, LayoutState& to);

}  // namespace strata::detail
