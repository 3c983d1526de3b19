#pragma once

#include "sequences/actor_holds.hpp"
#include "sequences/step_node.hpp"

namespace strata::detail {

// How far a run has got in one step. A run's frames are the part of its definition's tree that is under way.
// Times are by the run's clock.
struct StepFrame {
    enum class Stage : std::uint8_t { waiting, running, done };

    // Calls fn(frame) for this one and all below it, parents first.
    template <class Fn> void each(const Fn& fn) {
        fn(*this);
        for (StepFrame& child : children) child.each(fn);
    }

    // An endless repeat then stands still for the rest of a skip.
    bool is_spent() const { return skipped_rounds >= 10'000; }

    const StepNode* node = nullptr;
    const StepFrame* parent = nullptr;
    std::size_t depth = 0;
    double began = 0;
    // Where its own time has got to. A wait that ends between two ticks leaves the rest to the next step.
    double moment = began;
    Stage stage = Stage::waiting;
    std::uint32_t index = 0;            // of the child that is under way, or of a repeat's round
    std::vector<StepFrame> children{};  // made all at once, so they never move

    std::unique_ptr<StepAction> action{};  // a copy of the node's, while it runs
    double updated = 0;
    bool is_due = false;  // for an update, even if no time passes
    std::optional<double> wakes{};
    std::string signal{};  // that it waits for
    std::vector<ActorHold> holds{};

    // Only in a skip.
    bool is_timed = false;  // its `time_left` has been asked
    bool gives_up = false;  // an endless repeat has nothing left to last for
    int skipped_rounds = 0;
};

}  // namespace strata::detail
