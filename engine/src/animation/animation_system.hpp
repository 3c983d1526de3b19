// Steps a layout's animators. Each is in the due queue for the end of its frame, and costs nothing until
// then.
#pragma once

#include "animation/completion_callbacks.hpp"
#include "animation/destroy_queue.hpp"
#include "animation/due_queue.hpp"
#include "animation/frame_order.hpp"

#include <strata/animation.hpp>

namespace strata::detail {

// The component of a child that sits on a named point. It is void once the parent or the anchor differs.
struct PointAttachment {
    void fields(Archive& archive);

    Instance parent;
    std::string point;
    std::optional<Vec2> anchor;
};

class AnimationSystem {
public:
    explicit AnimationSystem(Layout layout);

    static AnimationSystem& of(Layout layout) { return layout.state<AnimationSystem>(); }
    static FrameOrder order(const Animator& animator) { return {*animator.clip_, animator.reversed_}; }
    static int frame_index(const Animator& animator) { return order(animator).frame_at(animator.step_); }
    static const Frame& frame(const Animator& animator) {
        return animator.clip_->frames[static_cast<std::size_t>(frame_index(animator))];
    }

    void play(Instance instance, std::string_view name, ClipOptions options);
    // Shows a step from its start.
    void jump(Instance instance, Animator& animator, std::int64_t step);
    void set_pace(Instance instance, Animator& animator, double speed, bool paused);
    // Numbered on first use, which can be in a hook that runs before `adopt`.
    std::uint64_t run_of(Animator& animator);
    void fields(Archive& archive);

    // For Animator::install, whose hooks come before a game's.
    void follow_animators();

    Event<int> frame_reached;
    Event<> finished;
    CompletionCallbacks<> on_complete;

private:
    void adopt(Instance instance, Animator& animator);
    void release(Instance instance, Animator& animator);
    void begin_run(Instance instance, Animator& animator);

    void book(Instance instance, Animator& animator, double moment);
    void unbook(Animator& animator);
    void halt(Animator& animator);
    void proceed(Instance instance, Animator& animator);

    void tick();
    void end_frame(Instance instance, Animator& animator);
    void deliver();

    void show(Instance instance, Animator& animator);
    static void fit_size(Instance instance, Animator& animator, Vec2 frame_size);

    Layout layout_;
    DueQueue due_queue_;
    DestroyQueue destroy_queue_;
    std::uint64_t last_run_ = 0;
};

}  // namespace strata::detail
