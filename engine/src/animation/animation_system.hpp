// Steps a layout's animators. Each is in the due queue for the end of its frame, and costs nothing until
// then. A loop (see clip_loop.hpp) is there only while somebody may be listening to its frames.
#pragma once

#include "animation/clip_loop.hpp"
#include "animation/completion_callbacks.hpp"
#include "animation/destroy_queue.hpp"
#include "animation/due_queue.hpp"
#include "animation/frame_order.hpp"
#include "animation/unheard_loops.hpp"
#include "saving/hashed_list.hpp"

#include <strata/animation.hpp>

namespace strata::detail {

// The component of a child that sits on a named point. It is void once the parent or the anchor differs.
struct PointAttachment {
    void fields(Archive& archive);

    Instance parent;
    std::string point;
    std::optional<Vec2> anchor;
};

bool has_attachments(Instance parent);

class AnimationSystem {
public:
    explicit AnimationSystem(Layout layout);

    static AnimationSystem& of(Layout layout) { return layout.state<AnimationSystem>(); }
    static FrameOrder order(const Animator& animator) { return {*animator.clip_, animator.reversed_}; }
    static int frame_index(const Animator& animator) {
        if (!animator.loops()) return order(animator).frame_at(animator.step_);
        ClipLoop::catch_up(animator);
        return animator.loop_.frame;
    }
    static const Frame& frame(const Animator& animator) {
        return animator.clip_->frames[static_cast<std::size_t>(frame_index(animator))];
    }

    // What an instance has apart from its frame. The size is a multiple of the frame's.
    struct OwnBox {
        Vec2 size{}, origin{};
        Shape shape{};
    };
    static OwnBox own_box(Instance instance, const Animator& animator);

    void play(Instance instance, std::string_view name, ClipOptions options);
    // Shows a frame of the current pass from its start.
    void set_frame(Instance instance, Animator& animator, int frame);
    void finish(Instance instance, Animator& animator);
    void set_pace(Instance instance, Animator& animator, double speed, bool paused);
    // Numbered on first use, which can be in a hook that runs before `adopt`.
    std::uint64_t run_of(Animator& animator);
    void fields(Archive& archive);

    // Has an instance stepped again, up to a frame at which it can loop. Nothing happens unless it loops.
    void end_loop(Instance instance);
    // For a new listener to frames.
    void notice(Instance instance);
    void notice(const Filter& filter, std::string_view clip);
    const std::shared_ptr<ClipClock>& clock() const { return clock_; }

    // For Animator::install, whose hooks come before a game's.
    void follow_animators();

    Event<int> frame_reached;
    Event<> finished;
    CompletionCallbacks<> on_complete;

private:
    // A frame that was shown out of turn, and that the next tick reports.
    struct Jump {
        void fields(Archive& archive);

        Instance instance;
        std::string clip;
        int frame = 0;
    };

    void adopt_loaded(Instance instance, Animator& animator);
    void adopt(Instance instance, Animator& animator);
    void release(Instance instance, Animator& animator);
    void begin_run(Instance instance, Animator& animator);

    void book(Instance instance, Animator& animator, double moment);
    void unbook(Animator& animator);
    // Stops its time, and keeps what is left of the frame. `proceed` goes on from there.
    void halt(Instance instance, Animator& animator) { halt(instance, animator, layout_.time()); }
    void halt(Instance instance, Animator& animator, double now);
    void proceed(Instance instance, Animator& animator) { proceed(instance, animator, layout_.time()); }
    void proceed(Instance instance, Animator& animator, double now);
    static bool schedule(Instance instance, Animator& animator, double now);
    void jump(Instance instance, Animator& animator, std::int64_t step);
    void start(Instance instance, Animator& animator);
    void set_asleep(Instance instance, bool asleep);

    void tick();
    void end_frame(Instance instance, Animator& animator);
    bool ends_burst(Animator& animator) const;
    void deliver();

    // animation_system_loops.cpp
    void follow_loops();
    bool begin_loop(Instance instance, Animator& animator);
    // Leaves it out of the due queue.
    void leave_loop(Instance instance, Animator& animator);
    void file_loop(Instance instance, Animator& animator);
    void end_loop_frame(Instance instance, Animator& animator);
    void notice_changes();

    static void show(Instance instance, Animator& animator);
    static void fit_size(Instance instance, Animator& animator, const Image& shown);

    Layout layout_;
    DueQueue due_queue_;
    DestroyQueue destroy_queue_;
    std::uint64_t last_run_ = 0;
    std::vector<Jump> jumps_;
    HashedList hashed_jumps_;           // a layout that has yet to be played has one for each animator
    std::shared_ptr<ClipClock> clock_;  // shared, since a copy of an animator may outlast the layout
    UnheardLoops unheard_;
    std::vector<Instance> spent_;  // loops that have reported as many frames as a tick allows
    bool rests_;
};

}  // namespace strata::detail
