#include "animation/animation_system.hpp"
#include "animation/clip_library.hpp"
#include "animation/modifiers.hpp"
#include "base/check.hpp"

#include <strata/engine.hpp>

namespace strata {

using namespace detail;

namespace {

AnimationSystem& system_for_clip(Layout layout, std::string_view clip) {
    layout.engine().state<ClipLibrary>().require_clip(clip);
    return AnimationSystem::of(layout);
}

AnimationSystem& system_for_clip(Instance instance, std::string_view clip) {
    if (!clip.empty() && instance.has<Animator>()) animation_of(instance).clips().clip(clip);
    return system_for_clip(instance.layout(), clip);
}

}  // namespace

Animator::Animator(ClipSet clips, std::string_view clip, double speed)
    : clips_(clips), speed_(not_negative(speed, "an animation's speed")) {
    const ApiCall call;
    if (!clips) fail(ErrorCode::invalid_argument, "the animator's clip set is null");
    clip_ = clip.empty() ? &clips.clips().front() : &clips.clip(clip);
    left_ = AnimationSystem::frame(*this).duration;
}

void Animator::install(Layout layout) {
    AnimationSystem::of(layout).follow_animators();
}

void Animator::validate_in(const Layout& layout) const {
    if (ClipSetData::of(clips_).engine != &layout.engine())
        fail(ErrorCode::invalid_argument, "the animator's clip set belongs to another engine");
}

ClipSet Animation::clips() const {
    const ApiCall call;
    return instance_.get<const Animator>().clips_;
}

const Clip& Animation::clip() const {
    const ApiCall call;
    return *instance_.get<const Animator>().clip_;
}

int Animation::frame() const {
    const ApiCall call;
    return AnimationSystem::frame_index(instance_.get<const Animator>());
}

void Animation::set_frame(int frame) const {
    const ApiCall call;
    if (frame < 0 || frame >= std::ssize(clip().frames)) {
        reject("the frame",
               "one of the " + std::to_string(clip().frames.size()) + " of clip " + in_quotes(clip().name) +
                   ", counted from 0",
               frame);
    }
    AnimationSystem::of(instance_.layout()).set_frame(instance_, instance_.get<Animator>(), frame);
}

double Animation::speed() const {
    const ApiCall call;
    return instance_.get<const Animator>().speed_;
}

void Animation::set_speed(double speed) const {
    const ApiCall call;
    not_negative(speed, "an animation's speed");
    AnimationSystem::of(instance_.layout()).set_pace(instance_, instance_.get<Animator>(), speed, paused());
}

bool Animation::paused() const {
    const ApiCall call;
    return instance_.get<const Animator>().paused_;
}

void Animation::set_paused(bool paused) const {
    const ApiCall call;
    AnimationSystem::of(instance_.layout()).set_pace(instance_, instance_.get<Animator>(), speed(), paused);
}

bool Animation::finished() const {
    const ApiCall call;
    return instance_.get<const Animator>().finished_;
}

void Animation::finish() const {
    const ApiCall call;
    if (clip().passes == forever)
        fail(ErrorCode::invalid_argument,
             "clip " + in_quotes(clip().name) + " loops forever, and so has no end");
    if (!finished()) AnimationSystem::of(instance_.layout()).finish(instance_, instance_.get<Animator>());
}

Animation Animation::then_destroy() const {
    const ApiCall call;
    if (finished()) return *this;
    check_can_destroy("clip " + in_quotes(clip().name), instance_, clip().passes == forever);
    instance_.get<Animator>().destroys_ = true;
    return *this;
}

Subscription Animation::then(std::function<void()> fn, CallbackOptions options) const {
    const ApiCall call;
    if (finished()) return {};
    AnimationSystem& system = AnimationSystem::of(instance_.layout());
    const CallbackRun run{.owner = instance_,
                          .serial = system.run_of(instance_.get<Animator>()),
                          .name = clip().name,
                          .endless = clip().passes == forever};
    return system.on_complete.add(run, std::move(fn), options);
}

Vec2 Animation::point(std::string_view name) const {
    const ApiCall call;
    ClipSetData::of(clips()).require_point(name);
    const std::optional<Vec2> at = find_point(AnimationSystem::frame(instance_.get<const Animator>()), name);
    return at ? instance_.point_at(*at) : instance_.position();
}

bool Animation::has_point(std::string_view name) const {
    const ApiCall call;
    return find_point(AnimationSystem::frame(instance_.get<const Animator>()), name).has_value();
}

std::optional<Rect> Animation::box(std::string_view name) const {
    const ApiCall call;
    ClipSetData::of(clips()).require_box(name);
    const std::vector<FrameBox>& boxes = AnimationSystem::frame(instance_.get<const Animator>()).boxes;
    const auto found = std::ranges::find(boxes, name, &FrameBox::name);
    if (found == boxes.end()) return std::nullopt;
    const auto [min, max] = found->area;
    const Rect one = Rect::between(instance_.point_at(min), instance_.point_at(max));
    const Rect other = Rect::between(instance_.point_at({min.x, max.y}), instance_.point_at({max.x, min.y}));
    return Rect{glm::min(one.min, other.min), glm::max(one.max, other.max)};
}

Animation animation_of(Instance instance) {
    const ApiCall call;
    instance.get<const Animator>();
    return Animation(instance);
}

Animation play_clip(Instance instance, std::string_view clip, ClipOptions options) {
    const ApiCall call;
    AnimationSystem::of(instance.layout()).play(instance, clip, options);
    return animation_of(instance);
}

void attach_to_point(Instance child, Instance parent, std::string_view point, Vec2 offset) {
    const ApiCall call;
    if (parent == Instance()) fail(ErrorCode::invalid_argument, "the parent to attach to is null");
    ClipSetData::of(animation_of(parent).clips()).require_point(point);
    const std::optional<Vec2> anchor =
        find_point(AnimationSystem::frame(parent.get<const Animator>()), point);
    fit_for_local_pose(offset, "the offset");
    fit_for_local_pose(child.local_angle(), "the angle of what is attached");
    fit_for_local_pose(child.local_scale(), "the scale of what is attached");

    const Vec2 before = base_value(child, Animated::position);
    mount_on(child, parent, anchor);
    set_base_value(child, Animated::position, offset);
    rebase_tweens(child, {.position = {.shift = offset - before}});
    AnimationSystem::of(parent.layout()).end_loop(parent);
    child.add(PointAttachment{parent, std::string(point), anchor});
}

Subscription on_frame(Instance instance, std::string_view clip, std::function<void(int)> fn) {
    const ApiCall call;
    AnimationSystem& system = system_for_clip(instance, clip);
    const Subscription made = system.frame_reached.subscribe(instance, clip, ignoring_source(std::move(fn)));
    system.notice(instance);
    return made;
}

Subscription on_frame(Layout layout, const Filter& filter, std::string_view clip,
                      std::function<void(Instance, int)> fn) {
    const ApiCall call;
    AnimationSystem& system = system_for_clip(layout, clip);
    const Subscription made = system.frame_reached.subscribe(filter, clip, std::move(fn));
    system.notice(filter, clip);
    return made;
}

Subscription on_clip_finished(Instance instance, std::string_view clip, std::function<void()> fn) {
    const ApiCall call;
    return system_for_clip(instance, clip).finished.subscribe(instance, clip, ignoring_source(std::move(fn)));
}

Subscription on_clip_finished(Layout layout, const Filter& filter, std::string_view clip,
                              std::function<void(Instance)> fn) {
    const ApiCall call;
    return system_for_clip(layout, clip).finished.subscribe(filter, clip, std::move(fn));
}

}  // namespace strata
