// Clip sets, animators and attachments in a save.
#include "animation/animation_saving.hpp"

#include "animation/animation_system.hpp"
#include "animation/clip_library.hpp"
#include "animation/modifiers.hpp"
#include "animation/record_table_saving.hpp"
#include "base/fail.hpp"

#include <strata/engine.hpp>
#include <strata/saving.hpp>

#include <algorithm>
#include <iterator>
#include <numeric>

namespace strata {

using namespace detail;

namespace {

// The set of a name, or else the only one that differs from it in its art alone.
ClipSet saved_clip_set(Engine& engine, const std::string& name) {
    const std::size_t mark = name.find(art_mark);
    if (mark == std::string::npos || find_clip_set(engine, name)) return get_clip_set(engine, name);
    const std::string stem = name.substr(0, mark + art_mark.size());
    const auto& names = engine.state<ClipLibrary>().names;
    const auto is_version = [&](auto at) { return at != names.end() && at->first.starts_with(stem); };
    const auto first = names.lower_bound(stem);
    if (!is_version(first)) return get_clip_set(engine, name);
    auto other = std::next(first);
    while (is_version(other) && other->first.starts_with(first->first + " "))
        ++other;  // the same art, from another file
    if (is_version(other)) return get_clip_set(engine, name);
    // Reading it again may give it yet another version.
    const std::string only = first->first;
    return find_clip_set(engine, only) || names.contains(only) ? get_clip_set(engine, only)
                                                               : saved_clip_set(engine, name);
}

}  // namespace

void ClipSet::fields(Archive& archive) {
    const ApiCall call;
    const bool is_known = *this && !archive.loading();
    const bool by_sheet = is_known && !data_->is_saved_by_name;
    SheetClips origin;
    if (by_sheet) {
        origin = data_->origin.value();
    } else if (is_known) {
        origin.name = data_->name;
    }
    const bool by_name_alone = archive.hashing() || archive.comparing();
    if (by_name_alone) origin.name.resize(std::min(origin.name.size(), origin.name.find(art_mark)));
    list_constants(archive, [&] { archive("name", origin.name, {}); });
    if (by_name_alone) return;

    Engine& engine = archive.engine();
    if (is_known && data_->engine != &engine)
        fail(ErrorCode::invalid_argument, "the clip set " + in_quotes(name()) + " belongs to another engine");
    std::optional<SheetRef> sheet;
    if (by_sheet) sheet = origin.sheet;
    sheet_field(archive, engine, sheet);
    archive("frame_duration", origin.frame_duration, 0);
    if (!archive.loading()) return;
    if (sheet) {
        origin.sheet = *sheet;
        *this = find_sheet_clips(engine, origin);
    } else {
        *this = origin.name.empty() ? ClipSet() : saved_clip_set(engine, origin.name);
    }
}

void Animator::fields(Archive& archive) {
    std::string clip = clip_ != nullptr ? clip_->name : "";
    archive("clips", clips_);
    archive("clip", clip);
    if (!archive.comparing() || paused_ || speed_ == 0) archive("step", step_);
    archive("speed", speed_, 1);
    archive("reversed", reversed_, false);
    archive("paused", paused_, false);
    if (archive.comparing()) return archive("destroys", destroys_, false);
    archive("finished", finished_, false);
    archive("destroys", destroys_, false);
    archive("left", left_);
    archive("booked", booked_, std::nullopt);
    if (booked_) archive("due", due_);
    bool is_loop = loops();
    archive("loops", is_loop, false);
    archive("stretch", stretch_, {1, 1});
    archive("frame_size", frame_size_);
    archive("own_origin", own_origin_, std::nullopt);
    if (own_shape_ || archive.loading()) archive("own_shape", own_shape_);
    if (!archive.loading()) return;

    clip_ = &clips_.clip(clip);
    constexpr std::int64_t most_steps = std::int64_t{1} << 62;  // which leaves room to count on
    if (step_ < 0 || step_ > most_steps) archive.refuse("an animation's step is out of range");
    not_negative(speed_, "an animation's speed");
    if (booked_ && (paused_ || finished_ || speed_ == 0)) archive.refuse("an animation both stands and runs");
    for (const double moment : {left_, due_, booked_.value_or(0)}) check_moment(archive, moment);
    not_negative(stretch_, "an animation's stretch");
    if (frame_size_ != Vec2{}) positive(frame_size_, "a frame's size");
    finite(own_origin_.value_or(Vec2{}), "an origin");
    ticket_ = 0;
    loaded_ = true;
    loop_ = {};
    if (is_loop && archive.layout() && ClipLoop::is_timeable(*this))
        ClipLoop::begin(*this, AnimationSystem::of(archive.layout()).clock(), 0);
}

void AnimationSystem::Jump::fields(Archive& archive) {
    archive("instance", instance);
    archive("clip", clip);
    archive("frame", frame);
}

void PointAttachment::fields(Archive& archive) {
    archive("parent", parent);
    archive("point", point);
    if (!archive.comparing()) archive("anchor", anchor);
}

// A clip that starts late in one tick reports its first frame in the next.
void AnimationSystem::fields(Archive& archive) {
    event_field(archive, "frame_reached", frame_reached);
    event_field(archive, "finished", finished);
    destroy_queue_.fields(archive);
    if (archive.hashing()) {
        const auto all = [&] {
            std::vector<std::uint64_t> places(jumps_.size());
            std::iota(places.begin(), places.end(), 0);
            return places;
        };
        hashed_jumps_.hash(archive, "jumps", all, [&](std::uint64_t at) {
            return at < jumps_.size() && archive("jump", jumps_[static_cast<std::size_t>(at)]);
        });
    } else if (!jumps_.empty() || archive.loading()) {
        archive("jumps", jumps_);
    }
    // The clock is behind only after a tick that threw.
    const double now = horizon(layout_.time());
    archive("clock", clock_->microsecond, now);
    archive("clock_at", clock_->last, {});
    if (archive.loading() && !(clock_->microsecond >= 0 && clock_->microsecond <= now))
        archive.refuse("the clips have reached a time that has not been");
}

void detail::register_animation_saving(Engine& engine) {
    register_component<Animator>(engine, "strata.Animator");
    register_component<PointAttachment>(engine, "strata.PointAttachment");
    register_state<AnimationSystem>(engine, "strata.Animations");
    register_modifier_saving(engine);
    register_timer_saving(engine);
    register_tween_saving(engine);
}

}  // namespace strata
