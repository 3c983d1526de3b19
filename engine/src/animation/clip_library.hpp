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

// What follows this in the name of a set is its version.
inline constexpr std::string_view art_mark = "@art:";

struct ClipSetData : CachedAsset {
    // Throws `invalid_argument` for a clip that breaks a rule.
    ClipSetData(const Engine& its_engine, std::string_view its_name, std::vector<Clip> its_clips);

    // Throws `stale_handle` for a null handle.
    static const ClipSetData& of(ClipSet set);
    ClipSet handle();
    // Throws `not_found` unless some frame has the point, or the box.
    void require_point(std::string_view point) const;
    void require_box(std::string_view box) const;

    const Engine* engine = nullptr;
    std::string name;
    std::vector<Clip> clips;
    NameSet clip_names;
    NameSet point_names;
    NameSet box_names;
    std::optional<SheetClips> origin{};  // if a loader has made or used it
    bool is_saved_by_name = true;        // and not by its sheet
    std::vector<LoopTraits> loops{};     // by clip
};

struct ClipLibrary : TransientState {
    // What a name stands for. It keeps a set that no file could bring back.
    struct Named {
        ClipSetData* set = nullptr;  // null while it is freed
        AssetRef kept{};
        std::optional<std::uint64_t> file{};  // as SheetRef::file
        std::uint64_t timing = 0;             // a digest of the frames' durations
        std::map<double, Reload> reloads{};   // by SheetClips::frame_duration, or one for a game's
    };

    // Gives a set its name, in the place of any that had it.
    Named& add(std::unique_ptr<ClipSetData> set, AssetCache& cache, AssetCache::Terms terms);
    // Throws `not_found` unless the name is empty or some set has had the clip.
    void require_clip(std::string_view clip) const;

    std::map<const ClipSetData*, OwnedAsset<ClipSetData>> sets;  // also those that have lost their names
    std::map<std::string, Named, std::less<>> names;
    // Those that are in memory, by their sheet, and then by the rest of their SheetClips.
    using SetsOfSheet = std::map<std::pair<double, std::string>, ClipSetData*>;
    std::map<std::uint32_t, SetsOfSheet> by_sheet;
    std::map<std::uint64_t, NameSet> names_by_file;
    NameSet clip_names;
};

// Where a frame has a point, if it does.
std::optional<Vec2> find_point(const Frame& frame, std::string_view name);

}  // namespace strata::detail
