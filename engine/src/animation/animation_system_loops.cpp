// Which loops are in the due queue. That decides only who is told of frames, and is neither saved nor hashed.
#include "animation/animation_system.hpp"
#include "api/timed_images.hpp"

namespace strata::detail {

void AnimationSystem::follow_loops() {
    hook_timed_images(
        layout_,
        [](Instance instance) {
            const auto* const animator = instance.find<const Animator>();
            return animator != nullptr ? frame(*animator).image : Image();
        },
        [](Instance instance) { of(instance.layout()).end_loop(instance); });
}

bool AnimationSystem::begin_loop(Instance instance, Animator& animator) {
    const LoopTraits& clip = ClipLoop::traits(animator);
    if (!clip.steady || !ClipLoop::is_timeable(animator)) return false;
    if (clip.moves_points && has_attachments(instance)) return false;
    ClipLoop::begin(animator, clock_, instance.id());
    set_image_timed(instance, true);
    file_loop(instance, animator);
    return true;
}

void AnimationSystem::leave_loop(Instance instance, Animator& animator) {
    if (!animator.loops()) return;
    unheard_.remove(*animator.clip_, instance, animator.loop_.unheard);
    ClipLoop::end(animator);
    due_queue_.remove(animator.ticket_);
    set_image_timed(instance, false);
    instance.set_image(frame(animator).image);
}

void AnimationSystem::end_loop(Instance instance) {
    auto* const animator = instance.find<Animator>();
    if (animator == nullptr || !animator->loops()) return;
    leave_loop(instance, *animator);
    book(instance, *animator, animator->booked_.value_or(0));
}

// Puts a loop that is not in the due queue there, or else among the unheard.
void AnimationSystem::file_loop(Instance instance, Animator& animator) {
    if (instance.alive() && (!rests_ || frame_reached.may_be_heard(instance, animator.clip_->name))) {
        unheard_.remove(*animator.clip_, instance, animator.loop_.unheard);
        animator.ticket_ = due_queue_.add(ClipLoop::next_moment(animator), {instance.id(), instance});
    } else if (animator.loop_.unheard == 0) {
        animator.loop_.unheard = unheard_.add(*animator.clip_, instance);
    }
}

void AnimationSystem::end_loop_frame(Instance instance, Animator& animator) {
    due_queue_.remove(animator.ticket_);
    count_ticked(layout_, 1);
    ClipLoop::advance(animator);
    frame_reached.post(instance, animator.clip_->name, animator.loop_.frame);
    if (ends_burst(animator)) {
        spent_.push_back(instance);
    } else {
        file_loop(instance, animator);
    }
}

void AnimationSystem::notice(Instance instance) {
    const auto* const seen = instance.alive() ? instance.find<const Animator>() : nullptr;
    if (seen == nullptr || !seen->loops() || seen->ticket_ != 0) return;
    auto& animator = instance.get<Animator>();
    ClipLoop::catch_up(animator);
    file_loop(instance, animator);
}

// By the filter's instances or by the clip's, whichever are fewer.
void AnimationSystem::notice(const Filter& filter, std::string_view clip) {
    if (each_candidate(layout_, filter, unheard_.count(clip), [this](Instance each) { notice(each); }))
        return;
    for (const Instance each : unheard_.playing(clip)) notice(each);
}

void AnimationSystem::notice_changes() {
    if (std::exchange(rests_, layout_.rest()) && !rests_) notice(Filter::all(), {});
    take_regrouped(layout_, [this](Instance each) { notice(each); });
}

}  // namespace strata::detail
