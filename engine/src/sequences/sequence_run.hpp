#pragma once

#include "animation/due_queue.hpp"
#include "base/postponed_error.hpp"
#include "sequences/step_frame.hpp"

namespace strata::detail {

// The main camera as a sequence found it.
struct CameraShot {
    void fields(Archive& archive);

    Vec2 center{};
    double zoom = 1;
    double angle = 0;
};

// One running sequence.
//
// A step's code may ask anything of its own run, so a request is only noted here. `drive` carries it out, at
// once or as soon as that code has returned. A save may come from a step too, so the frames are always such
// that a run can go on from them.
class SequenceRun {
public:
    static constexpr std::size_t max_depth = 1000;

    SequenceRun(Layout layout, Sequence handle) : layout_(layout), handle_(handle) {}
    SequenceRun(const SequenceRun&) = delete;
    SequenceRun& operator=(const SequenceRun&) = delete;
    ~SequenceRun() = default;
    static SequenceRun& of(const StepContext& step) { return step.run_; }
    static bool awaits_signal(const StepContext& step) { return !step.frame_.signal.empty(); }

    void begin(std::string_view name, Cast cast);
    const std::string& name() const { return name_; }
    const Cast& cast() const { return cast_; }
    // Whether a step that has none below it has taken an actor's input, as a walk does.
    bool is_steering(Instance actor);
    bool paused() const { return paused_at_.has_value(); }
    bool is_cancelled() const { return cancelled_; }
    bool is_driven() const { return driven_; }
    // Set once it has ended.
    std::optional<SequenceOutcome> outcome() const { return outcome_; }

    void set_paused(bool paused);
    void request_skip();
    void request_cancel();
    // Returns whether a step was waiting for it.
    bool hear(std::string_view signal);
    // Carries out the requests, and with `goes_on` all the steps that are due. If one throws, the run has
    // failed.
    void drive(bool goes_on);
    // The layout time at which it next has something to do: 0 in every tick, none until a signal or a resume.
    std::optional<double> next_turn();

    // Keeps CameraFollow from the main camera until `release_camera` or the end. Returns what it was before.
    const CameraShot& take_camera();
    void release_camera(bool cuts);
    bool has_camera() const { return camera_.has_value(); }

    // sequence_run_saving.cpp
    void fields(Archive& archive);

    DueQueue::Ticket ticket = 0;

private:
    friend class strata::StepContext;

    double now() const {
        return skip_clock_.value_or(std::max(0.0, paused_at_.value_or(layout_.time()) - paused_for_));
    }
    bool has_come(double moment) const { return moment <= now() || reached(moment, now()); }
    bool is_interrupted() const { return cancelled_ || paused() || (skipping_ && !skip_clock_); }
    SequenceOutcome carry_out(bool goes_on, bool& has_ended);
    void tell_of_pause();

    // sequence_run_steps.cpp. Each `advance` returns whether the step has ended.
    bool advance(StepFrame& frame);
    bool advance_action(StepFrame& frame);
    bool advance_in_order(StepFrame& frame);
    bool advance_side_by_side(StepFrame& frame);
    bool advance_repeat(StepFrame& frame);
    bool advance_child(StepFrame& frame);
    void start(StepFrame& frame);
    void open_children(StepFrame& frame);
    void close(StepFrame& frame);
    void cancel(StepFrame& frame, PostponedError& errors);

    // sequence_run_skipping.cpp
    bool skip_to_end();

    void frame_fields(Archive& archive, StepFrame& frame);

    Layout layout_;
    Sequence handle_;
    std::string name_;
    Cast cast_;
    StepFrame root_;
    std::optional<CameraShot> camera_;

    std::optional<double> paused_at_;  // in layout time
    double paused_for_ = 0;
    bool steps_paused_ = false;  // what the steps have been told
    bool skipping_ = false;
    std::optional<double> skip_clock_;
    bool cancelled_ = false;
    std::optional<SequenceOutcome> outcome_;

    bool signalled_ = false;            // since its last turn began
    std::vector<std::string> unheard_;  // signals that came in or just before its turn, ahead of their waits
    bool driven_ = false;
    std::uint64_t progress_ = 0;  // rises when a step begins or ends
};

// Throws `invalid_argument` for a living instance of another engine.
void check_actor(Layout layout, std::string_view role, Instance actor);

}  // namespace strata::detail
