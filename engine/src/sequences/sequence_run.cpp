// A run's life: what is asked of it, and how it ends.
#include "sequences/sequence_run.hpp"

#include "base/scope_guard.hpp"
#include "behaviors/camera_hold.hpp"

#include <strata/engine.hpp>

namespace strata::detail {

void check_actor(Layout layout, std::string_view role, Instance actor) {
    if (actor && &actor.layout().engine() != &layout.engine())
        fail(ErrorCode::invalid_argument,
             "the actor of the role " + in_quotes(role) + " belongs to another engine");
}

void SequenceRun::begin(std::string_view name, Cast cast) {
    name_ = name;
    cast_ = std::move(cast);
    root_ = {.node = &layout_.engine().state<SequenceLibrary>().root(name), .began = now()};
}

bool SequenceRun::is_steering(Instance actor) {
    bool is = false;
    root_.each([&](const StepFrame& frame) {
        is = is || (frame.children.empty() &&
                    std::ranges::count(frame.holds, ActorHold{actor, ActorHold::Kind::input}) > 0);
    });
    return is;
}

void SequenceRun::set_paused(bool paused) {
    if (paused == this->paused() || (paused && (skipping_ || cancelled_))) return;
    if (!paused) paused_for_ += layout_.time() - paused_at_.value_or(0);
    paused_at_ = paused ? std::optional(layout_.time()) : std::nullopt;
}

void SequenceRun::request_skip() {
    set_paused(false);
    skipping_ = true;
}

void SequenceRun::request_cancel() {
    set_paused(false);
    cancelled_ = true;
}

bool SequenceRun::hear(std::string_view signal) {
    bool is_awaited = false;
    root_.each([&](StepFrame& frame) {
        if (frame.signal != signal) return;
        frame.signal.clear();
        frame.is_due = is_awaited = true;
    });
    if (is_awaited) {
        signalled_ = true;
    } else if (driven_ || (signalled_ && !paused())) {
        unheard_.emplace_back(signal);
    }
    return is_awaited;
}

void SequenceRun::drive(bool goes_on) {
    const auto driving = set_for_scope(driven_, true);
    PostponedError errors;
    SequenceOutcome outcome = SequenceOutcome::failed;
    bool has_ended = true;
    errors.run([&] { outcome = carry_out(goes_on, has_ended); });
    if (!has_ended) return;
    cancelled_ = true;  // so that what the last hooks ask of it is ignored
    cancel(root_, errors);
    // It will never come to its `return_camera`.
    if (camera_ && (outcome == SequenceOutcome::cancelled || outcome == SequenceOutcome::failed)) {
        layout_.camera().set_zoom(camera_->zoom);
        layout_.camera().set_angle(camera_->angle);
    }
    release_camera(skipping_);
    outcome_ = outcome;
    errors.rethrow();
}

SequenceOutcome SequenceRun::carry_out(bool goes_on, bool& has_ended) {
    while (true) {
        if (steps_paused_ != paused()) {
            tell_of_pause();
        } else if (cancelled_) {
            return SequenceOutcome::cancelled;
        } else if (skipping_) {
            if (skip_to_end()) return SequenceOutcome::skipped;
        } else if (root_.stage == StepFrame::Stage::done || paused() || !std::exchange(goes_on, false)) {
            has_ended = root_.stage == StepFrame::Stage::done;
            return SequenceOutcome::finished;
        } else {
            signalled_ = false;
            advance(root_);
            if (!signalled_ && !is_interrupted()) unheard_.clear();
        }
    }
}

void SequenceRun::tell_of_pause() {
    steps_paused_ = paused();
    root_.each([this](StepFrame& frame) {
        StepContext step(*this, frame);
        if (frame.action) frame.action->set_paused(step, steps_paused_);
    });
}

std::optional<double> SequenceRun::next_turn() {
    if (paused()) return std::nullopt;
    std::optional<double> first;
    root_.each([&](const StepFrame& frame) {
        if (frame.stage == StepFrame::Stage::done || !frame.children.empty() || !frame.signal.empty()) return;
        // A little early, so that the run's own clock alone decides in which tick it wakes.
        const double turn = frame.wakes ? *frame.wakes + paused_for_ - 2 / microseconds_per_second : 0;
        first = std::min(first.value_or(turn), turn);
    });
    return signalled_ || !unheard_.empty() ? 0 : first;
}

const CameraShot& SequenceRun::take_camera() {
    if (camera_) return *camera_;
    const Camera camera = layout_.camera();
    hold_camera(camera);
    return camera_.emplace(CameraShot{camera.center(), camera.zoom(), camera.angle()});
}

void SequenceRun::release_camera(bool cuts) {
    if (std::exchange(camera_, std::nullopt)) let_go_of_camera(layout_.camera(), cuts);
}

}  // namespace strata::detail
