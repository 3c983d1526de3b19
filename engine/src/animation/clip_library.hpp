// An engine's sets of clips.
#pragma once

#include "animation/clip_loop.hpp"
#include "animation/sheet_clips.hpp"

#include <strata/clip.hpp>
#include <strata/detail/state_bag.hpp>

#include <map>
#include <set>

namespace strata::detail {

using NameSet = std::set<std::string, std::less<>>;

struct ClipSetData {
    // Throws `stale_handle` for a null handle.
    static const ClipSetData& of(ClipSet set);
    ClipSet handle() const;
    // Throws `not_found` unless some frame has the point.
    void require_point(std::string_view point) const;

    const Engine* engine = nullptr;
    std::string name;
    std::vector<Clip> clips;
    NameSet clip_names;
    NameSet point_names;
    std::optional<SheetClips> origin{};  // unless a save finds it by its name
    std::vector<LoopTraits> loops{};     // by clip
};

struct ClipLibrary : TransientState {
    // Throws `not_found` unless the name is empty or some set has the clip.
    void require_clip(std::string_view clip) const;

    std::map<std::string, ClipSetData, std::less<>> sets;
    std::map<SheetId, std::map<double, ClipSet>> by_sheet;  // and then by SheetClips::frame_duration
    NameSet set_names;
    NameSet clip_names;
};

// Where a frame has a point, if it does.
std::optional<Vec2> find_point(const Frame& frame, std::string_view name);

}  // namespace strata::detail
