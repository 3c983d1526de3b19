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

void check_frame(const Engine& engine, const Frame& frame, const std::string& what, ClipSetData& set) {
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
    set.point_names.merge(points);
    NameSet boxes;
    for (const FrameBox& box : frame.boxes) {
        add_name(boxes, box.name, "a box of " + what);
        for (const Vec2 corner : {box.area.min, box.area.max})
            finite(corner, "box " + in_quotes(box.name) + " of " + what);
    }
    set.box_names.merge(boxes);
}

std::vector<Image> images_in(const std::vector<Clip>& clips) {
    std::vector<Image> images;
    for (const Clip& clip : clips) {
        for (const Frame& frame : clip.frames) images.push_back(frame.image);
    }
    return images;
}

ClipSet add_own_clips(Engine& engine, std::unique_ptr<ClipSetData> set);

// It has all of a game's clips but their images.
Reload reload_of(Engine& engine, const ClipSetData& set) {
    std::vector<Clip> bare = set.clips;
    std::vector<std::function<Image()>> recalls;
    for (Clip& clip : bare) {
        for (Frame& frame : clip.frames) recalls.push_back(recall_of(std::exchange(frame.image, {})));
    }
    return [&engine, name = set.name, bare = std::move(bare), recalls = std::move(recalls)] {
        std::vector<Clip> clips = bare;
        auto recall = recalls.begin();
        for (Clip& clip : clips) {
            for (Frame& frame : clip.frames) frame.image = (*recall++)();
        }
        add_own_clips(engine, std::make_unique<ClipSetData>(engine, name, std::move(clips)));
    };
}

ClipSet add_own_clips(Engine& engine, std::unique_ptr<ClipSetData> set) {
    auto& library = engine.state<ClipLibrary>();
    std::optional<AssetCache::Terms> terms = terms_for_holding(images_in(set->clips));
    if (terms) {
        terms->free = [&library, freed = set.get()] {
            library.names.at(freed->name).set = nullptr;
            library.sets.erase(freed);
        };
    }
    ClipLibrary::Named& named = library.add(std::move(set), asset_cache(engine),
                                            terms.value_or(AssetCache::Terms{.shelf = Shelf::none}));
    if (terms) {
        named.reloads[0] = reload_of(engine, *named.set);
    } else {
        named.kept = AssetRef(*named.set);
    }
    return named.set->handle();
}

}  // namespace

ClipSetData::ClipSetData(const Engine& its_engine, std::string_view its_name, std::vector<Clip> its_clips)
    : engine(&its_engine), name(its_name), clips(std::move(its_clips)) {
    if (clips.empty()) fail(ErrorCode::invalid_argument, "clip set " + in_quotes(name) + " has no clips");
    for (const Clip& clip : clips) {
        add_name(clip_names, clip.name, "a clip of " + in_quotes(name));
        const std::string what = "clip " + in_quotes(clip.name);
        if (clip.frames.empty()) fail(ErrorCode::invalid_argument, what + " has no frames");
        known(clip.direction, ClipDirection::ping_pong_reverse, "the direction of " + what);
        checked_repeats(clip.passes, "the passes of " + what);
        for (std::size_t at = 0; at < clip.frames.size(); ++at)
            check_frame(its_engine, clip.frames[at], "frame " + std::to_string(at) + " of " + what, *this);
        loops.push_back(LoopTraits::of(clip));
    }
    if (name.empty()) fail(ErrorCode::invalid_argument, "a clip set needs a name");
}

const ClipSetData& ClipSetData::of(ClipSet set) {
    if (!set) fail(ErrorCode::stale_handle, "the clip set is null");
    return *set.data_;
}

ClipSet ClipSetData::handle() {
    ClipSet set;
    set.data_ = this;
    set.asset_ = AssetRef(*this);
    return set;
}

void ClipSetData::require_point(std::string_view point) const {
    if (!point_names.contains(point))
        fail_unknown("clip set " + in_quotes(name), "point", point, point_names);
}

void ClipSetData::require_box(std::string_view box) const {
    if (!box_names.contains(box)) fail_unknown("clip set " + in_quotes(name), "box", box, box_names);
}

ClipLibrary::Named& ClipLibrary::add(std::unique_ptr<ClipSetData> set, AssetCache& cache,
                                     AssetCache::Terms terms) {
    ClipSetData* const added = set.get();
    sets[added] = cache.add(std::move(set), std::move(terms));
    clip_names.insert(added->clip_names.begin(), added->clip_names.end());
    Named& named = names[added->name];
    named.set = added;
    return named;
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
    auto set = std::make_unique<ClipSetData>(engine, name, std::move(clips));
    if (engine.state<ClipLibrary>().names.contains(name))
        fail(ErrorCode::invalid_argument, "a clip set is named " + in_quotes(name) + ", which is taken");
    return add_own_clips(engine, std::move(set));
}

ClipSet get_clip_set(Engine& engine, std::string_view name) {
    const ApiCall call;
    if (ClipSet found = find_clip_set(engine, name)) return found;
    NameSet names;
    for (const auto& [each, named] : engine.state<ClipLibrary>().names) names.insert(each);
    fail_unknown("the engine", "clip set", name, names);
}

ClipSet find_clip_set(Engine& engine, std::string_view name) {
    const auto& names = engine.state<ClipLibrary>().names;
    auto found = names.find(name);
    const auto must_be_read = [](const ClipSetData* set) {
        return set == nullptr || (!set->is_used() && set->is_outdated());
    };
    if (found != names.end() && must_be_read(found->second.set)) {
        const ApiCall call;
        const std::string own(name);
        asset_cache(engine).free_outdated();
        // A copy, since each replaces itself.
        for (const auto& [frame_duration, reload] : std::map(found->second.reloads)) reload();
        found = names.find(own);
    }
    if (found == names.end() || found->second.set == nullptr) return {};
    // A game that goes by the name may well hold no handle between its uses.
    if (!found->second.set->is_used()) found->second.set->expect_again();
    return found->second.set->handle();
}

}  // namespace strata
