// The steps that wait, and those that run a game's code.
#include "sequences/sequence_run.hpp"

#include <strata/engine.hpp>
#include <strata/input.hpp>

namespace strata {

using namespace detail;

namespace {

struct WaitSeconds {
    void start(StepContext& step) const { step.wait(seconds); }

    double seconds;
};

struct WaitForSignal {
    void start(StepContext& step) const { step.wait_for(signal); }
    void skip(StepContext& step) const {
        if (instead) instead(step);
    }
    void cancel(StepContext& step) const {
        if (SequenceRun::awaits_signal(step)) skip(step);
    }

    std::string signal;
    StepFunction<void> instead;
};

struct WaitUntil {
    bool update(StepContext& step) const { return condition(step); }
    static void skip(StepContext& /*step*/) {}

    StepFunction<bool> condition;
};

struct WaitForAction {
    // The press that has started the sequence, or ended the wait before, does not count again.
    bool update(StepContext& step) const {
        return step.layout().engine().input().pressed(action) && step.dt() > 0;
    }
    static void skip(StepContext& /*step*/) {}

    std::string action;
};

struct RunCode {
    void start(StepContext& step) const {
        if (in_skips || !step.skipping()) fn(step);
    }

    StepFunction<void> fn;
    bool in_skips;
};

}  // namespace

SequenceStep steps::wait(double seconds) {
    const ApiCall call;
    return builtin_step("wait", {}, WaitSeconds{not_negative(seconds, "the time to wait")});
}

SequenceStep steps::wait(int seconds) {
    return wait(static_cast<double>(seconds));
}

SequenceStep steps::wait_for(std::string_view signal, StepFunction<void> instead) {
    const ApiCall call;
    const std::string name = checked_name(signal, "a signal");
    return builtin_step("wait_for " + name, {}, WaitForSignal{name, std::move(instead)});
}

SequenceStep steps::wait_until(StepFunction<bool> condition) {
    const ApiCall call;
    return builtin_step("wait_until", {}, WaitUntil{checked_function(std::move(condition))});
}

SequenceStep steps::wait_for_action(std::string_view action) {
    const ApiCall call;
    return builtin_step("wait_for_action", {}, WaitForAction{checked_name(action, "an action")});
}

SequenceStep steps::run(StepFunction<void> fn) {
    const ApiCall call;
    return builtin_step("run", {}, RunCode{checked_function(std::move(fn)), true});
}

SequenceStep steps::run_unless_skipping(StepFunction<void> fn) {
    const ApiCall call;
    return builtin_step("run", {}, RunCode{checked_function(std::move(fn)), false});
}

}  // namespace strata
