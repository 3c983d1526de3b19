#include "animation/clip_library.hpp"

#include "animation/repeats.hpp"
#include "base/fail.hpp"

#include <strata/engine.hpp>

#include <algorithm>

namespace strata {

using namespace detail;

namespace {

[[noreturn]] void fail_unknown(const std::string& holder, std::string_view kind, std::string_view name,
                               const NameSet& known) {
    std::string list;
    for (const std::string& each : known) list += (list.empty() ? "" : ", ") + in_quotes(each);
    fail(ErrorCode::not_found, holder + " has no " + std::string(kind) + " named " + in_quotes(name) +
                                   "; it has " + (list.empty() ? "none" : list));
}

void add_name(NameSet& names, const std::string& name, const std::string& what) {
    if (name.empty()) fail(ErrorCode::invalid_argument, what + " needs a name");
    if (!names.insert(name).second)
        fail(ErrorCode::invalid_argument, what + " is named " + in_quotes(name) + ", which is taken");
}

void check_frame(const Engine& engine, const Frame& frame, const std::string& what, NameSet& all_points) {
    if (!frame.image) fail(ErrorCode::invalid_argument, what + " has no image");
    if (&frame.image.engine() != &engine)
        fail(ErrorCode::invalid_argument, "the image of " + what + " belongs to another engine");
    positive(frame.duration, "the duration of " + what);
    if (frame.origin) finite(*frame.origin, "the origin of " + what);
    NameSet points;
    for (const FramePoint& point : frame.points) {
        add_name(points, point.name, "a point of " + what);
        finite(point.at, "point " + in_quotes(point.name) + " of " + what);
    }
    all_points.merge(points);
}

}  // namespace

const ClipSetData& ClipSetData::of(ClipSet set) {
    if (!set) fail(ErrorCode::stale_handle, "the clip set is null");
    return *set.data_;
}

ClipSet ClipSetData::handle() const {
    ClipSet set;
    set.data_ = this;
    return set;
}

void ClipSetData::require_point(std::string_view point) const {
    if (!point_names.contains(point))
        fail_unknown("clip set " + in_quotes(name), "point", point, point_names);
}

void ClipLibrary::require_clip(std::string_view clip) const {
    if (!clip.empty() && !clip_names.contains(clip)) fail_unknown("the engine", "clip", clip, clip_names);
}

std::optional<Vec2> detail::find_point(const Frame& frame, std::string_view name) {
    const auto found = std::ranges::find(frame.points, name, &FramePoint::name);
    return found == frame.points.end() ? std::nullopt : std::optional(found->at);
}

std::string_view ClipSet::name() const {
    const ApiCall call;
    return ClipSetData::of(*this).name;
}

std::span<const Clip> ClipSet::clips() const {
    const ApiCall call;
    return ClipSetData::of(*this).clips;
}

const Clip& ClipSet::clip(std::string_view name) const {
    const ApiCall call;
    const Clip* found = find_clip(name);
    if (found == nullptr) fail_unknown("clip set " + in_quotes(data_->name), "clip", name, data_->clip_names);
    return *found;
}

const Clip* ClipSet::find_clip(std::string_view name) const {
    const ApiCall call;
    const std::span<const Clip> all = clips();
    const auto found = std::ranges::find(all, name, &Clip::name);
    return found == all.end() ? nullptr : &*found;
}

ClipSet define_clips(Engine& engine, std::string_view name, std::vector<Clip> clips) {
    const ApiCall call;
    ClipSetData set{&engine, std::string(name), std::move(clips), {}, {}};
    if (set.clips.empty()) fail(ErrorCode::invalid_argument, "clip set " + in_quotes(name) + " has no clips");
    for (const Clip& clip : set.clips) {
        add_name(set.clip_names, clip.name, "a clip of " + in_quotes(name));
        const std::string what = "clip " + in_quotes(clip.name);
        if (clip.frames.empty()) fail(ErrorCode::invalid_argument, what + " has no frames");
        known(clip.direction, ClipDirection::ping_pong_reverse, "the direction of " + what);
        checked_repeats(clip.passes, "the passes of " + what);
        for (std::size_t at = 0; at < clip.frames.size(); ++at)
            check_frame(engine, clip.frames[at], "frame " + std::to_string(at) + " of " + what,
                        set.point_names);
        set.loops.push_back(LoopTraits::of(clip));
    }

    auto& library = engine.state<ClipLibrary>();
    add_name(library.set_names, set.name, "a clip set");
    library.clip_names.insert(set.clip_names.begin(), set.clip_names.end());
    return library.sets.emplace(name, std::move(set)).first->second.handle();
}

ClipSet get_clip_set(Engine& engine, std::string_view name) {
    const ApiCall call;
    const ClipSet found = find_clip_set(engine, name);
    if (!found) fail_unknown("the engine", "clip set", name, engine.state<ClipLibrary>().set_names);
    return found;
}

ClipSet find_clip_set(Engine& engine, std::string_view name) {
    const auto& sets = engine.state<ClipLibrary>().sets;
    const auto found = sets.find(name);
    return found == sets.end() ? ClipSet() : found->second.handle();
}

}  // namespace strata
