// Changes which layouts an engine has, and which are shown, all or nothing.
#pragma once

#include "runtime/engine_state.hpp"

namespace strata::detail {

// Unless it is committed, its end removes the layouts that have been added and brings the others back.
class LayoutTransaction {
public:
    explicit LayoutTransaction(EngineState& engine)
        : engine_(engine), busy_(engine), in_use_(engine.in_use_), doomed_(engine.doomed_),
          seeds_(engine.seeds_), last_seeded_(engine.last_seeded_), current_(engine.current_),
          last_saved_current_(engine.last_saved_current_), next_(engine.next_), overlays_(engine.overlays_),
          transition_(engine.transition_) {}
    LayoutTransaction(const LayoutTransaction&) = delete;
    LayoutTransaction& operator=(const LayoutTransaction&) = delete;
    ~LayoutTransaction();

    // Takes the saved layouts out of sight, to be freed after `commit`. Not inside a tick.
    void retire_saved_layouts();
    // Not inside a tick either. None of them stays current.
    void set_overlays(const std::vector<Overlay>& overlays);
    void commit() { committed_ = true; }

private:
    EngineState& engine_;
    EngineState::Busy busy_;
    std::vector<LayoutState*> in_use_;
    std::vector<LayoutState*> doomed_;
    LayoutSeeds seeds_;
    const LayoutState* last_seeded_;
    LayoutState* current_;
    LayoutState* last_saved_current_;
    LayoutState* next_;
    OverlayStack overlays_;
    TransitionRun transition_;
    bool committed_ = false;
};

}  // namespace strata::detail
