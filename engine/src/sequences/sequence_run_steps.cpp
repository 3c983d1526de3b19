// Going through a run's steps. A skip goes the same way, by a clock of its own.
#include "sequences/sequence_run.hpp"

#include <strata/engine.hpp>

namespace strata::detail {
namespace {

using Stage = StepFrame::Stage;

// Of an endless repeat.
constexpr int max_rounds_per_tick = 100;

}  // namespace

bool SequenceRun::advance(StepFrame& frame) {
    if (frame.stage == Stage::waiting && !is_interrupted()) start(frame);
    if (frame.stage == Stage::done) return true;
    if (is_interrupted()) return false;
    bool has_ended = false;
    switch (frame.node->kind) {
    case StepKind::action: has_ended = advance_action(frame); break;
    case StepKind::in_order: has_ended = advance_in_order(frame); break;
    case StepKind::together:
    case StepKind::first_of: has_ended = advance_side_by_side(frame); break;
    case StepKind::repeat: has_ended = advance_repeat(frame); break;
    case StepKind::branch:
    case StepKind::call: has_ended = advance_child(frame); break;
    }
    if (has_ended) close(frame);
    return has_ended;
}

void SequenceRun::start(StepFrame& frame) {
    const StepNode& node = *frame.node;
    StepContext step(*this, frame);
    ++progress_;
    if (node.kind == StepKind::branch) frame.index = node.condition(step) ? 0 : 1;
    frame.stage = Stage::running;
    if (node.kind == StepKind::in_order) {
        for (const std::string& role : node.roles) step.take_input(step.actor(role));
    } else if (node.kind == StepKind::action) {
        frame.action = node.action->clone();
        frame.updated = now();
        frame.is_due = true;
        frame.action->start(step);
    }
}

bool SequenceRun::advance_action(StepFrame& frame) {
    if (skipping_ && !std::exchange(frame.is_timed, true)) {
        StepContext step(*this, frame);
        if (const std::optional<double> left = frame.action->time_left(step)) {
            frame.wakes = *left > 0 ? now() + *left : now();
            frame.signal.clear();
        }
    }
    if (!frame.signal.empty() || (frame.wakes && !has_come(*frame.wakes))) return false;
    const double dt = now() - frame.updated;
    if (frame.wakes) {
        frame.moment = std::min(*frame.wakes, now());
    } else if (dt > 0) {
        frame.moment = now();
    } else if (!frame.is_due && !skipping_) {
        return false;
    }
    StepContext step(*this, frame, skipping_ ? 0 : dt);
    if (std::exchange(frame.wakes, std::nullopt) && skipping_) {
        frame.action->skip(step);
        return true;
    }
    frame.updated = now();
    frame.is_due = false;
    return frame.action->update(step);
}

// For a step that has one child at a time.
bool SequenceRun::advance_child(StepFrame& frame) {
    if (frame.children.empty()) open_children(frame);
    if (!advance(frame.children.front())) return false;
    frame.moment = frame.children.front().moment;
    frame.children.clear();
    return true;
}

bool SequenceRun::advance_in_order(StepFrame& frame) {
    for (; frame.index < frame.node->children.size(); ++frame.index) {
        if (!advance_child(frame)) return false;
    }
    return true;
}

bool SequenceRun::advance_side_by_side(StepFrame& frame) {
    if (frame.children.empty()) open_children(frame);
    bool have_all_ended = true;
    for (StepFrame& child : frame.children) {
        if (!advance(child)) {
            have_all_ended = false;
            continue;
        }
        frame.moment = std::max(frame.moment, child.moment);
        if (frame.node->kind != StepKind::first_of) continue;
        PostponedError errors;
        for (StepFrame& other : frame.children) cancel(other, errors);
        errors.rethrow();
        return true;
    }
    return have_all_ended;
}

bool SequenceRun::advance_repeat(StepFrame& frame) {
    const StepNode& node = *frame.node;
    if (!node.is_endless()) {
        // A save may be in a round that its definition no longer has.
        for (; std::cmp_less(frame.index, node.times) || !frame.children.empty(); ++frame.index) {
            if (!advance_child(frame)) return false;
        }
        return true;
    }
    if (frame.gives_up) {
        PostponedError errors;
        frame.moment = now();
        cancel(frame, errors);
        errors.rethrow();
        return true;
    }
    if (frame.is_spent() || (frame.wakes && !has_come(*frame.wakes))) return false;
    if (std::exchange(frame.wakes, std::nullopt)) frame.moment = now();
    for (int rounds = 0; rounds < max_rounds_per_tick; ++rounds) {
        const double began = frame.moment;
        if (!advance_child(frame)) return false;
        if (skipping_) ++frame.skipped_rounds;
        if (!(frame.moment > began)) break;
    }
    frame.wakes = after(now(), skipping_ ? now() + 1 / layout_.engine().config().tick_rate : now());
    return false;
}

void SequenceRun::open_children(StepFrame& frame) {
    if (frame.depth >= max_depth) {
        fail(ErrorCode::limit_exceeded,
             "the sequence " + in_quotes(name_) + " has steps and calls inside each other over 1,000 deep");
    }
    const auto add = [&](const StepNode& child) {
        frame.children.push_back(
            {.node = &child, .parent = &frame, .depth = frame.depth + 1, .began = frame.moment});
    };
    const StepNode& node = *frame.node;
    if (node.kind == StepKind::call) {
        add(layout_.engine().state<SequenceLibrary>().root(node.label));
    } else if (node.kind == StepKind::together || node.kind == StepKind::first_of) {
        for (const SequenceStep& child : node.children) add(StepNode::of(child));
    } else {
        add(node.child(node.kind == StepKind::repeat ? 0 : frame.index));
    }
}

// Releasing an actor may run a game's `on_removed`, so that comes last.
void SequenceRun::close(StepFrame& frame) {
    ++progress_;
    frame.stage = Stage::done;
    frame.children.clear();
    frame.action.reset();
    frame.wakes.reset();
    frame.signal.clear();
    while (!frame.holds.empty()) {
        const ActorHold hold = frame.holds.back();
        frame.holds.pop_back();
        release_hold(hold);
    }
}

void SequenceRun::cancel(StepFrame& frame, PostponedError& errors) {
    for (StepFrame& child : frame.children) cancel(child, errors);
    StepContext step(*this, frame);
    if (frame.action) errors.run([&] { frame.action->cancel(step); });
    errors.run([&] { close(frame); });
    while (!frame.holds.empty()) errors.run([&] { close(frame); });
}

}  // namespace strata::detail
