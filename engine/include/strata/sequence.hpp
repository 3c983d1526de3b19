/// @file
/// Cutscenes that read from top to bottom, can be skipped, and can be saved halfway.
///
/// The steps are defined once under a name: see sequence_steps.hpp. A running sequence is only data. It
/// follows its layout's time scale, and goes on early in Phase::late.
#pragma once

#include <strata/layout.hpp>

#include <map>
#include <memory>
#include <string>

namespace strata {

namespace detail {
class SequenceRun;
class SequenceSystem;
struct StepFrame;
struct StepNode;
}  // namespace detail

/// Who plays each role of a sequence: `{{"elder", elder}, {"hero", hero}}`.
using Cast = std::map<std::string, Instance, std::less<>>;

/// One step of a definition. The functions in `strata::steps` make them, and one may be used in many places.
class SequenceStep {
private:
    friend struct detail::StepNode;

    explicit SequenceStep(std::shared_ptr<const detail::StepNode> node) : node_(std::move(node)) {}

    std::shared_ptr<const detail::StepNode> node_;
};

/// A handle to a running sequence, which can be saved. Every method is harmless on a null handle and once the
/// sequence has ended. A call from one of its own steps takes effect when that step's code returns.
class Sequence {
public:
    /// A null handle.
    Sequence() = default;
    /// Whether it has yet to end.
    explicit operator bool() const;

    /// Does all the rest at once, even while it is paused, and leaves the world as its end would have.
    void skip() const;
    /// Ends it where it is. Actors stop, and input is given back. So is the camera, with its zoom and angle.
    void cancel() const;

    /// A paused sequence keeps its place, and so do the walks, tweens and clips that it waits for.
    bool paused() const;
    void set_paused(bool paused) const;

    /// Who plays a role; null if nobody does.
    Instance actor(std::string_view role) const;

    /// Whether both name the same run.
    bool operator==(const Sequence&) const = default;

private:
    friend class Archive;
    friend class detail::SequenceSystem;

    void fields(Archive& archive);

    Layout layout_;
    std::uint64_t serial_ = 0;
};

/// What a step's code is given. It lasts only for that call.
class StepContext {
public:
    StepContext(const StepContext&) = delete;
    StepContext& operator=(const StepContext&) = delete;
    ~StepContext() = default;

    /// The layout that the sequence runs in.
    Layout layout() const;
    /// The sequence itself.
    Sequence sequence() const;
    /// Who plays a role. It may be null or destroyed. Throws `not_found` if the cast has no such role.
    Instance actor(std::string_view role) const;
    /// Adds or recasts a role. Throws `invalid_argument` for an instance of another engine.
    void set_actor(std::string_view role, Instance actor) const;

    /// Whether the sequence is being skipped.
    bool skipping() const;
    /// Seconds since this step's last `update`. It is 0 in the first, and while skipping.
    double dt() const { return dt_; }
    /// Seconds since this step began, without pauses.
    double elapsed() const;

    /// Puts off the next `update`, at no cost meanwhile. Throws `invalid_argument` for negative seconds.
    void wait(double seconds) const;
    /// The same until `send_signal`. Throws `invalid_argument` for an empty name.
    void wait_for(std::string_view signal) const;
    /// Keeps SleepWhenFar from putting an instance to sleep, until this step ends in any way.
    void keep_awake(Instance actor) const;
    /// Turns off `read_input` of an instance's TopDown or Platformer, until this step ends in any way.
    void take_input(Instance actor) const;

private:
    friend class detail::SequenceRun;

    StepContext(detail::SequenceRun& run, detail::StepFrame& frame, double dt = 0)
        : run_(run), frame_(frame), dt_(dt) {}

    detail::SequenceRun& run_;
    detail::StepFrame& frame_;
    double dt_;
};

/// How a sequence has ended.
enum class SequenceOutcome {
    finished,   ///< It was played to its end.
    skipped,    ///< By Sequence::skip.
    cancelled,  ///< By Sequence::cancel.
    failed,     ///< One of its steps threw. The others were cancelled.
};

/// What `on_sequence_ended` reports.
struct SequenceEnd {
    std::string name{};                                   ///< Of its definition.
    SequenceOutcome outcome = SequenceOutcome::finished;  ///< How it ended.
    Cast cast{};                                          ///< As it was at the end.
    Sequence sequence{};                                  ///< Equal to the handle that it was started with.

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
};

/// Adds a definition, which lasts as long as the engine. Throws `invalid_argument` if its name is empty or
/// taken.
void define_sequence(Engine& engine, std::string_view name, std::vector<SequenceStep> steps);
/// Starts one, and does its steps up to the first that takes time. Throws `not_found`, and starts nothing, if
/// it or one that it calls is not defined, or if the cast lacks a role that a step names. A role may be null.
Sequence start_sequence(Layout layout, std::string_view name, Cast cast = {});
/// The oldest running sequence of a name, or of any name if that is empty; null if there is none.
Sequence find_sequence(Layout layout, std::string_view name = {});
/// Ends the waits for a signal in all of a layout's sequences. Throws `invalid_argument` for an empty name.
void send_signal(Layout layout, std::string_view signal);

/// Fires when a sequence of a name has ended in any way, in the sequences' next turn. An empty name stands
/// for any, and an unknown one throws `not_found`.
Subscription on_sequence_ended(Layout layout, std::string_view name,
                               std::function<void(const SequenceEnd&)> fn);

}  // namespace strata
