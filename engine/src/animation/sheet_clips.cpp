#include "animation/sheet_clips.hpp"

#include "animation/clip_library.hpp"

#include <strata/engine.hpp>

#include <algorithm>

namespace strata::detail {

namespace {

bool same_point(const FramePoint& a, const FramePoint& b) {
    return a.name == b.name && a.at == b.at;
}

// A sheet's frames have no shape.
bool same_frame(const Frame& a, const Frame& b) {
    return a.image == b.image && a.duration == b.duration && a.origin == b.origin && !a.shape && !b.shape &&
           std::ranges::equal(a.points, b.points, same_point);
}

bool same_clip(const Clip& a, const Clip& b) {
    return a.name == b.name && a.direction == b.direction && a.passes == b.passes &&
           std::ranges::equal(a.frames, b.frames, same_frame);
}

}  // namespace

// Sets last as long as their engine, so a sheet that each level loads anew must give the same one every time.
ClipSet define_sheet_clips(Engine& engine, const SheetClips& origin, std::vector<Clip> clips) {
    auto& library = engine.state<ClipLibrary>();
    const auto serves = [&](const ClipSetData& set) {
        return (!set.origin || set.origin->sheet == origin.sheet) &&
               std::ranges::equal(set.clips, clips, same_clip);
    };
    std::string name = origin.name;
    for (int number = 2; library.sets.contains(name) && !serves(library.sets.at(name)); ++number)
        name = origin.name + " " + std::to_string(number);
    if (!library.sets.contains(name)) define_clips(engine, name, std::move(clips));

    ClipSetData& set = library.sets.at(name);
    if (!set.origin) set.origin = origin;
    return library.by_sheet[origin.sheet][origin.frame_duration] = set.handle();
}

ClipSet define_named_sheet_clips(Engine& engine, const SheetClips& origin, std::vector<Clip> clips) {
    ClipSet set = find_clip_set(engine, origin.name);
    if (set && !std::ranges::equal(set.clips(), clips, same_clip)) return {};
    if (!set) set = define_clips(engine, origin.name, std::move(clips));
    // For saves from before the game gave it a name.
    engine.state<ClipLibrary>().by_sheet[origin.sheet].try_emplace(origin.frame_duration, set);
    return set;
}

}  // namespace strata::detail
