#include "animation/clip_loop.hpp"

#include "animation/clip_library.hpp"
#include "animation/due_queue.hpp"
#include "animation/frame_order.hpp"

#include <cmath>

namespace strata::detail {
namespace {

// Within these bounds rounding moves the end of a frame by far less than a frame.
constexpr double shortest_loop_frame = 1e-5;
constexpr double latest_loop_start = 1e9;
constexpr std::int64_t most_loop_frames = std::int64_t{1} << 46;

bool has_points_of(const Frame& frame, const Frame& other) {
    return frame.points.size() == other.points.size() &&
           std::ranges::all_of(other.points, [&](const FramePoint& point) {
               return find_point(frame, point.name) == point.at;
           });
}

}  // namespace

LoopTraits LoopTraits::of(const Clip& clip) {
    const FrameOrder order(clip, false);
    const Frame& first = clip.frames.front();
    LoopTraits traits{.steady = clip.passes == forever && clip.frames.size() > 1,
                      .period = order.period(),
                      .shortest = first.duration};
    for (std::int64_t step = 0; step < traits.period; ++step) {
        const Frame& frame = clip.frames[static_cast<std::size_t>(order.frame_at(step))];
        traits.steady = traits.steady && frame.image.size() == first.image.size() &&
                        frame.origin == first.origin && frame.shape == first.shape;
        traits.moves_points = traits.moves_points || !has_points_of(frame, first);
        traits.cycle += frame.duration;
        traits.shortest = std::min(traits.shortest, frame.duration);
    }
    return traits;
}

const LoopTraits& ClipLoop::traits(const Animator& animator) {
    const ClipSetData& set = ClipSetData::of(animator.clips_);
    return set.loops[static_cast<std::size_t>(animator.clip_ - set.clips.data())];
}

bool ClipLoop::is_timeable(const Animator& animator) {
    const LoopTraits& clip = traits(animator);
    return animator.booked_ && animator.due_ < latest_loop_start && std::isfinite(clip.cycle) &&
           clip.shortest >= shortest_loop_frame * animator.speed_;
}

void ClipLoop::begin(Animator& animator, std::shared_ptr<const ClipClock> clock, std::uint64_t id) {
    animator.loop_ = {.clock = std::move(clock), .id = id};
    place(animator);
}

void ClipLoop::end(Animator& animator) {
    catch_up(animator);
    animator.booked_ = next_moment(animator);
    animator.due_ = due(animator);
    animator.step_ += animator.loop_.passed;
    animator.left_ = animator.clip_->frames[static_cast<std::size_t>(animator.loop_.frame)].duration;
    animator.loop_ = {};
}

// Whole cycles are multiplied, and the rest is added up from the start of its cycle, so the bits do not
// depend on how many frames were skipped on the way.
double ClipLoop::due(const Animator& animator) {
    const LoopTraits& clip = traits(animator);
    const std::int64_t cycles = animator.loop_.passed / clip.period;
    return animator.due_ +
           (static_cast<double>(cycles) * clip.cycle + animator.loop_.into_cycle) / animator.speed_;
}

double ClipLoop::next_moment(const Animator& animator) {
    if (animator.loop_.passed >= most_loop_frames) return HUGE_VAL;
    return std::max(animator.booked_.value_or(0), due(animator));
}

void ClipLoop::place(const Animator& animator) {
    Animator::Loop& loop = animator.loop_;
    loop.frame = FrameOrder(*animator.clip_, animator.reversed_).frame_at(animator.step_ + loop.passed);
    loop.ends = microsecond_of(next_moment(animator));
}

void ClipLoop::advance(const Animator& animator) {
    Animator::Loop& loop = animator.loop_;
    loop.frame = FrameOrder(*animator.clip_, animator.reversed_).frame_at(animator.step_ + ++loop.passed);
    const double duration = animator.clip_->frames[static_cast<std::size_t>(loop.frame)].duration;
    loop.into_cycle = loop.passed % traits(animator).period == 0 ? 0 : loop.into_cycle + duration;
    loop.ends = microsecond_of(next_moment(animator));
}

void ClipLoop::catch_up(const Animator& animator) {
    Animator::Loop& loop = animator.loop_;
    if (animator.ticket_ != 0 || !loop.clock->has_passed(loop.ends, loop.id)) return;
    // One cycle short, which is more than rounding can add.
    const LoopTraits& clip = traits(animator);
    const double cycles =
        (loop.clock->microsecond / microseconds_per_second - animator.due_) * animator.speed_ / clip.cycle -
        1;
    const std::int64_t most_cycles = most_loop_frames / clip.period;
    const std::int64_t passed =
        static_cast<std::int64_t>(std::clamp(cycles, 0.0, static_cast<double>(most_cycles))) * clip.period;
    if (passed > loop.passed) {
        loop.passed = passed;
        loop.into_cycle = 0;
        place(animator);
    }
    while (loop.clock->has_passed(loop.ends, loop.id)) advance(animator);
}

}  // namespace strata::detail
