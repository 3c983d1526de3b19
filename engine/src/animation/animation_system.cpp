#include "animation/animation_system.hpp"

#include "animation/clip_library.hpp"
#include "animation/modifiers.hpp"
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

void move_attachments(Instance parent, const Frame& frame) {
    parent.each_child([&](Instance child) {
        auto* const attachment = child.find<PointAttachment>();
        if (attachment == nullptr || attachment->parent != parent || attachment->anchor != child.anchor())
            return;
        const std::optional<Vec2> anchor = find_point(frame, attachment->point);
        if (anchor != std::exchange(attachment->anchor, anchor)) child.set_anchor(anchor);
    });
}

}  // namespace

AnimationSystem::AnimationSystem(Layout layout)
    : frame_reached(layout), finished(layout), on_complete(layout), layout_(layout) {
    layout.on_tick([this](double) { tick(); }, Phase::animation, tick_order::clips);
}

void AnimationSystem::follow_animators() {
    layout_.on_added<Animator>([this](Instance instance, Animator& animator) { adopt(instance, animator); });
    layout_.on_removed<Animator>(
        [this](Instance instance, Animator& animator) { release(instance, animator); });
}

// The animator may be a copy of one that is running elsewhere, and then goes on from the same place.
void AnimationSystem::adopt(Instance instance, Animator& animator) {
    if (std::exchange(animator.loaded_, false) && layout_.restoring()) {
        if (animator.booked_ && animator.ticket_ == 0) book(instance, animator, *animator.booked_);
        // The art has been trimmed or painted to another size since the save, so its box and origin follow.
        const Frame& shown = frame(animator);
        const Vec2 size = shown.image.size();
        if (instance.image() == shown.image && animator.frame_size_ != Vec2{} &&
            animator.frame_size_ != size) {
            animator.frame_size_ = size;
            snap_base_size(instance, size * animator.stretch_);
            impose(shown.origin, animator.own_origin_, instance, &Instance::origin, &Instance::set_origin);
        }
        return;
    }
    if (due_queue_.holds(animator.ticket_, instance.id())) halt(animator);  // an earlier hook has used it
    animator.ticket_ = 0;
    if (std::exchange(animator.booked_, std::nullopt)) {
        animator.left_ =
            std::clamp((animator.due_ - layout_.time()) * animator.speed_, 0.0, frame(animator).duration);
    }
    animator.frame_size_ = {};
    show(instance, animator);
    proceed(instance, animator);
}

void AnimationSystem::release(Instance instance, Animator& animator) {
    halt(animator);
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
    begin_run(instance, animator);
    animator.clip_ = clip;
    animator.reversed_ = options.reverse;
    animator.paused_ = animator.finished_ = false;
    jump(instance, animator, 0);
}

void AnimationSystem::jump(Instance instance, Animator& animator, std::int64_t step) {
    halt(animator);
    if (animator.finished_) begin_run(instance, animator);
    animator.finished_ = false;
    animator.step_ = step;
    animator.left_ = frame(animator).duration;
    show(instance, animator);
    proceed(instance, animator);
}

void AnimationSystem::set_pace(Instance instance, Animator& animator, double speed, bool paused) {
    if (speed == animator.speed_ && paused == animator.paused_) return;
    // From a frame's event, time may still be owed, and the frames that it covers are passed in this tick.
    const bool owed = animator.booked_ && reached(animator.due_, layout_.time());
    const bool runs_on = speed > 0 && !paused;
    if (owed && runs_on) {
        animator.speed_ = speed;
        return;
    }
    halt(animator);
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

void AnimationSystem::halt(Animator& animator) {
    if (!animator.booked_) return;
    animator.left_ = std::max(0.0, (animator.due_ - layout_.time()) * animator.speed_);
    unbook(animator);
}

void AnimationSystem::proceed(Instance instance, Animator& animator) {
    const bool still = animator.clip_->frames.size() == 1 && animator.clip_->passes == forever;
    if (still || animator.paused_ || animator.finished_ || animator.speed_ == 0 || !instance.alive()) return;
    const double now = layout_.time();
    animator.due_ = now + animator.left_ / animator.speed_;
    book(instance, animator, after(now, animator.due_));
}

// A frame at a time, so that each callback finds the instance showing the frame that it is told of.
void AnimationSystem::tick() {
    const double now = layout_.time();
    for (deliver(); const std::optional<DueQueue::Item> due = due_queue_.first_due(now); deliver()) {
        end_frame(due->instance, due->instance.get<Animator>());
    }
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
    if (animator.clip_->frames.size() > 1) show(instance, animator);
    animator.left_ = frame(animator).duration;

    const std::uint64_t tick = layout_.engine().tick_count();
    animator.burst_ = std::exchange(animator.burst_tick_, tick) == tick ? animator.burst_ + 1 : 1;
    if (animator.burst_ >= Animation::max_frames_per_tick) {
        proceed(instance, animator);
    } else {
        animator.due_ += animator.left_ / animator.speed_;
        book(instance, animator, animator.due_);
    }
}

void AnimationSystem::deliver() {
    frame_reached.deliver();
    on_complete.deliver();
    finished.deliver();
    destroy_queue_.destroy_all();
}

void AnimationSystem::show(Instance instance, Animator& animator) {
    const Frame& shown = frame(animator);
    fit_size(instance, animator, shown.image.size());
    instance.set_image(shown.image);
    impose(shown.origin, animator.own_origin_, instance, &Instance::origin, &Instance::set_origin);
    impose(shown.shape, animator.own_shape_, instance, &Instance::shape, &Instance::set_shape);
    move_attachments(instance, shown);
    if (animator.clip_->frames.size() > 1)
        frame_reached.post(instance, animator.clip_->name, frame_index(animator));
}

void AnimationSystem::fit_size(Instance instance, Animator& animator, Vec2 frame_size) {
    const Vec2 size = base_value(instance, Animated::size);
    if (animator.frame_size_ == Vec2{}) {
        const Image image = instance.image();
        animator.frame_size_ = image ? Vec2(image.size()) : frame_size;
        animator.stretch_ = size == Vec2{} ? Vec2{1, 1} : size / animator.frame_size_;
        if (size == Vec2{}) snap_base_size(instance, animator.frame_size_);
    } else if (size != animator.frame_size_ * animator.stretch_) {
        animator.stretch_ = size / animator.frame_size_;  // the game has resized it
    }
    if (std::exchange(animator.frame_size_, frame_size) == frame_size) return;
    snap_base_size(instance, frame_size * animator.stretch_);
}

}  // namespace strata::detail
