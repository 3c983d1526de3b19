// A skip plays the rest by a clock that jumps from the end of one step to the end of the next. Steps that run
// side by side therefore have their effects in the order in which they would have had them.
#include "sequences/sequence_run.hpp"

namespace strata::detail {
namespace {

// What the steps under way are waiting for.
struct SkipSurvey {
    void visit(StepFrame& frame, bool is_looped) {
        if (frame.stage == StepFrame::Stage::done) return;
        if (frame.node->is_endless()) {
            if (endless == nullptr) endless = &frame;
            if (frame.is_spent()) return;
            is_looped = true;
        }
        if (frame.wakes) {
            next = std::min(next, *frame.wakes);
            has_timed = has_timed || !is_looped;
        } else if (frame.action && !is_looped && untimed == nullptr) {
            untimed = &frame;
        }
        for (StepFrame& child : frame.children) visit(child, is_looped);
    }

    double next = HUGE_VAL;
    // These two leave out what is in an endless repeat, which goes on only as long as something else does.
    bool has_timed = false;
    StepFrame* untimed = nullptr;
    StepFrame* endless = nullptr;
};

}  // namespace

// False if a step has cancelled it. What has no known end comes last, since another step may yet end it.
bool SequenceRun::skip_to_end() {
    skip_clock_ = now();
    while (true) {
        const std::uint64_t before = progress_;
        const bool has_ended = advance(root_);
        if (has_ended || cancelled_) return !cancelled_;
        if (progress_ != before) continue;
        SkipSurvey survey;
        survey.visit(root_, false);
        if (survey.has_timed) {
            skip_clock_ = std::max(now(), survey.next);
        } else if (survey.untimed != nullptr) {
            survey.untimed->signal.clear();
            survey.untimed->wakes = now();
        } else if (survey.endless != nullptr) {
            survey.endless->gives_up = true;
        }
    }
}

}  // namespace strata::detail
