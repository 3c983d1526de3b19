#include "animation/animation_system.hpp"

#include "animation/clip_library.hpp"
#include "animation/modifiers.hpp"
#include "api/drawing_aids.hpp"
#include "api/find_state.hpp"
#include "api/sleep_hooks.hpp"
#include "api/timed_images.hpp"
#include "runtime/tick_order.hpp"

#include <strata/engine.hpp>

namespace strata::detail {
namespace {

// Gives an instance a frame's origin or shape, or else its own back.
template <class Value, class Getter, class Setter>
void impose(const std::optional<Value>& wanted, std::optional<Value>& own, Instance instance, Getter get,
            Setter set) {
    if (wanted) {
        if (!own) own = (instance.*get)();
        (instance.*set)(*wanted);
    } else if (own) {
        (instance.*set)(*own);
        own.reset();
    }
}

bool is_attached(Instance child, Instance parent) {
    const auto* const attachment = child.find<const PointAttachment>();
    return attachment != nullptr && attachment->parent == parent && attachment->anchor == child.anchor();
}

void move_attachments(Instance parent, const Frame& frame) {
    parent.each_child([&](Instance child) {
        if (!is_attached(child, parent)) return;
        auto& attachment = child.get<PointAttachment>();
        const std::optional<Vec2> anchor = find_point(frame, attachment.point);
        if (anchor != std::exchange(attachment.anchor, anchor)) child.set_anchor(anchor);
    });
}

}  // namespace

bool has_attachments(Instance parent) {
    bool any = false;
    parent.each_child([&](Instance child) { any = any || is_attached(child, parent); });
    return any;
}

AnimationSystem::AnimationSystem(Layout layout)
    : frame_reached(layout), finished(layout), on_complete(layout), layout_(layout),
      clock_(std::make_shared<ClipClock>(ClipClock{horizon(layout.time())})), rests_(layout.rest()) {
    follow_loops();
    layout.on_tick([this](double) { tick(); }, Phase::animation, tick_order::clips);
    hook_sleep(layout, [](Instance instance, bool asleep) {
        if (auto* const system = find_state<AnimationSystem>(instance.layout()))
            system->set_asleep(instance, asleep);
    });
}

AnimationSystem::OwnBox AnimationSystem::own_box(Instance instance, const Animator& animator) {
    const Vec2 size = base_value(instance, Animated::size);
    const bool is_fitted = animator.frame_size_ == Vec2{} || size == animator.frame_size_ * animator.stretch_;
    return {is_fitted ? animator.stretch_ : size / animator.frame_size_,
            animator.own_origin_.value_or(instance.origin()), animator.own_shape_.value_or(instance.shape())};
}

void AnimationSystem::follow_animators() {
    layout_.on_added<Animator>([this](Instance instance, Animator& animator) { adopt(instance, animator); });
    layout_.on_removed<Animator>(
        [this](Instance instance, Animator& animator) { release(instance, animator); });
}

void AnimationSystem::adopt_loaded(Instance instance, Animator& animator) {
    if (animator.loops()) {
        animator.loop_.id = instance.id();
        set_image_timed(instance, true);
        notice(instance);
        if (!ClipLoop::traits(animator).steady) end_loop(instance);  // the art has changed since the save
    } else if (animator.booked_ && animator.ticket_ == 0) {
        book(instance, animator, *animator.booked_);
    }
    // The art has been trimmed or painted to another size since the save, so its box and origin follow.
    const Frame& shown = frame(animator);
    const Vec2 size = shown.image.size();
    if (instance.image() == shown.image && animator.frame_size_ != Vec2{} && animator.frame_size_ != size) {
        animator.frame_size_ = size;
        snap_base_size(instance, size * animator.stretch_);
        impose(shown.origin, animator.own_origin_, instance, &Instance::origin, &Instance::set_origin);
    }
}

// The animator may be a copy of one that is running elsewhere, and then goes on from the same place.
void AnimationSystem::adopt(Instance instance, Animator& animator) {
    if (std::exchange(animator.loaded_, false) && layout_.restoring())
        return adopt_loaded(instance, animator);
    // An earlier hook may have used it.
    if (due_queue_.holds(animator.ticket_, instance.id())) halt(instance, animator);
    animator.ticket_ = 0;
    leave_loop(instance, animator);
    if (std::exchange(animator.booked_, std::nullopt)) {
        animator.left_ =
            std::clamp((animator.due_ - layout_.time()) * animator.speed_, 0.0, frame(animator).duration);
    }
    animator.frame_size_ = {};
    start(instance, animator);
}

void AnimationSystem::release(Instance instance, Animator& animator) {
    halt(instance, animator);
    on_complete.drop(instance, animator.run_);
    if (!instance.alive()) return;
    impose({}, animator.own_origin_, instance, &Instance::origin, &Instance::set_origin);
    impose({}, animator.own_shape_, instance, &Instance::shape, &Instance::set_shape);
}

std::uint64_t AnimationSystem::run_of(Animator& animator) {
    if (animator.run_ == 0) animator.run_ = ++last_run_;
    return animator.run_;
}

void AnimationSystem::begin_run(Instance instance, Animator& animator) {
    // Those who wait for a finished run are about to be told.
    if (!animator.finished_) on_complete.drop(instance, animator.run_);
    animator.run_ = ++last_run_;
    animator.destroys_ = false;
}

void AnimationSystem::play(Instance instance, std::string_view name, ClipOptions options) {
    auto& animator = instance.get<Animator>();
    const Clip* clip = &animator.clips_.clip(name);
    if (clip == animator.clip_ && options.reverse == animator.reversed_ && !animator.finished_ &&
        !options.restart) {
        set_pace(instance, animator, animator.speed_, false);
        return;
    }
    halt(instance, animator);
    begin_run(instance, animator);
    animator.clip_ = clip;
    animator.reversed_ = options.reverse;
    animator.paused_ = animator.finished_ = false;
    jump(instance, animator, 0);
}

void AnimationSystem::set_frame(Instance instance, Animator& animator, int frame) {
    halt(instance, animator);
    jump(instance, animator, order(animator).step_of(frame, animator.step_));
}

void AnimationSystem::finish(Instance instance, Animator& animator) {
    halt(instance, animator);
    animator.step_ = order(animator).last_step();
    show(instance, animator);
    end_frame(instance, animator);
}

void AnimationSystem::jump(Instance instance, Animator& animator, std::int64_t step) {
    if (animator.finished_) begin_run(instance, animator);
    animator.finished_ = false;
    animator.step_ = step;
    animator.left_ = frame(animator).duration;
    start(instance, animator);
}

void AnimationSystem::set_pace(Instance instance, Animator& animator, double speed, bool paused) {
    if (speed == animator.speed_ && paused == animator.paused_) return;
    end_loop(instance);
    // From a frame's event, time may still be owed, and the frames that it covers are passed in this tick.
    const bool owed = animator.booked_ && reached(animator.due_, layout_.time());
    const bool runs_on = speed > 0 && !paused;
    if (owed && runs_on) {
        animator.speed_ = speed;
        return;
    }
    halt(instance, animator);
    animator.speed_ = speed;
    animator.paused_ = paused;
    proceed(instance, animator);
}

void AnimationSystem::book(Instance instance, Animator& animator, double moment) {
    animator.booked_ = moment;
    animator.ticket_ = due_queue_.add(moment, {instance.id(), instance});
}

void AnimationSystem::unbook(Animator& animator) {
    animator.booked_.reset();
    due_queue_.remove(animator.ticket_);
}

void AnimationSystem::halt(Instance instance, Animator& animator, double now) {
    if (!animator.booked_) return;
    leave_loop(instance, animator);
    animator.left_ = std::max(0.0, (animator.due_ - now) * animator.speed_);
    unbook(animator);
}

// Works out when the frame ends. False if it stands still.
bool AnimationSystem::schedule(Instance instance, Animator& animator, double now) {
    const bool still = animator.clip_->frames.size() == 1 && animator.clip_->passes == forever;
    if (still || animator.paused_ || animator.finished_ || animator.speed_ == 0 || !instance.alive() ||
        instance.asleep())
        return false;
    animator.due_ = now + animator.left_ / animator.speed_;
    animator.booked_ = after(now, animator.due_);
    return true;
}

void AnimationSystem::proceed(Instance instance, Animator& animator, double now) {
    if (schedule(instance, animator, now)) book(instance, animator, animator.booked_.value_or(0));
}

// Shows the frame of a halted animator, and goes on from there.
void AnimationSystem::start(Instance instance, Animator& animator) {
    show(instance, animator);
    if (animator.clip_->frames.size() > 1) {
        hashed_jumps_.touch(jumps_.size());
        jumps_.push_back({instance, animator.clip_->name, frame_index(animator)});
    }
    if (schedule(instance, animator, layout_.time()) && !begin_loop(instance, animator))
        book(instance, animator, animator.booked_.value_or(0));
}

void AnimationSystem::set_asleep(Instance instance, bool asleep) {
    auto* const animator = instance.find<Animator>();
    if (animator == nullptr || asleep != animator->booked_.has_value()) return;
    const double now = time_reached(layout_, Phase::animation, tick_order::clips);
    asleep ? halt(instance, *animator, now) : proceed(instance, *animator, now);
}

// A frame at a time, so that each callback finds the instance showing the frame that it is told of.
void AnimationSystem::tick() {
    const double now = layout_.time();
    for (const Instance instance : std::exchange(spent_, {})) {
        if (instance && instance.layout() == layout_) notice(instance);
    }
    // Only here, or the tick in which they are heard would depend on which other clips are stepped.
    for (const Jump& jump : jumps_) frame_reached.post(jump.instance, jump.clip, jump.frame);
    for (; !jumps_.empty(); jumps_.pop_back()) hashed_jumps_.remove(jumps_.size() - 1);
    for (deliver(); const std::optional<DueQueue::Item> due = due_queue_.first_due(now); deliver()) {
        auto& animator = due->instance.get<Animator>();
        const double at =
            animator.loops() ? animator.loop_.ends : microsecond_of(animator.booked_.value_or(0));
        if (!clock_->has_passed(at, due->serial)) *clock_ = {at, due->instance};
        animator.loops() ? end_loop_frame(due->instance, animator) : end_frame(due->instance, animator);
    }
    *clock_ = {horizon(now)};
}

void AnimationSystem::end_frame(Instance instance, Animator& animator) {
    unbook(animator);
    if (!instance.alive()) return;
    if (order(animator).is_last(animator.step_)) {
        animator.finished_ = true;
        on_complete.post(instance, run_of(animator), true);
        finished.post(instance, animator.clip_->name);
        if (std::exchange(animator.destroys_, false)) destroy_queue_.add(instance);
        return;
    }
    ++animator.step_;
    if (animator.clip_->frames.size() > 1) {
        show(instance, animator);
        frame_reached.post(instance, animator.clip_->name, frame_index(animator));
    }
    animator.left_ = frame(animator).duration;

    if (ends_burst(animator)) return proceed(instance, animator);
    animator.due_ += animator.left_ / animator.speed_;
    animator.booked_ = animator.due_;
    if (!begin_loop(instance, animator)) book(instance, animator, animator.due_);
}

// Counts a frame, and says whether it is the last that this tick allows.
bool AnimationSystem::ends_burst(Animator& animator) const {
    const std::uint64_t tick = layout_.engine().tick_count();
    animator.burst_ = std::exchange(animator.burst_tick_, tick) == tick ? animator.burst_ + 1 : 1;
    return animator.burst_ >= Animation::max_frames_per_tick;
}

void AnimationSystem::deliver() {
    frame_reached.deliver();
    on_complete.deliver();
    finished.deliver();
    destroy_queue_.destroy_all();
    notice_changes();
}

void AnimationSystem::show(Instance instance, Animator& animator) {
    const Frame& shown = frame(animator);
    fit_size(instance, animator, shown.image);
    instance.set_image(shown.image);
    impose(shown.origin, animator.own_origin_, instance, &Instance::origin, &Instance::set_origin);
    impose(shown.shape, animator.own_shape_, instance, &Instance::shape, &Instance::set_shape);
    move_attachments(instance, shown);
}

void AnimationSystem::fit_size(Instance instance, Animator& animator, const Image& shown) {
    const Vec2 size = base_value(instance, Animated::size), frame_size = shown.size();
    if (animator.frame_size_ == Vec2{}) {
        const Image image = instance.image();
        // A size of the game's own is meant for a frame, and not for the sheet that the frames are cut from.
        const bool goes_by_image = image && (size == Vec2(image.size()) || !is_cut_from(shown, image));
        animator.frame_size_ = goes_by_image ? Vec2(image.size()) : frame_size;
        animator.stretch_ = size == Vec2{} ? Vec2{1, 1} : size / animator.frame_size_;
        if (size == Vec2{}) snap_base_size(instance, animator.frame_size_);
    } else if (size != animator.frame_size_ * animator.stretch_) {
        animator.stretch_ = size / animator.frame_size_;  // the game has resized it
    }
    if (std::exchange(animator.frame_size_, frame_size) == frame_size) return;
    snap_base_size(instance, frame_size * animator.stretch_);
}

}  // namespace strata::detail
