// Clip sets that a loader makes from a sheet. Their names get numbers in the order of loading, so a save
// finds them by the sheet instead. They are freed when nothing refers to them, and their names stay.
#pragma once

#include "saving/asset_names.hpp"

#include <strata/clip.hpp>

namespace strata::detail {

struct SheetClips {
    SheetRef sheet{};
    double frame_duration = 0;  // for frames without one: the only option that changes the clips alone
    std::string name{};         // without a number
};

// Gives the same set for the same clips, and replaces that of an earlier version of the file. If other clips
// have the name, it gets a number. `reload` must make this call again.
ClipSet define_sheet_clips(Engine& engine, const SheetClips& origin, std::vector<Clip> clips, Reload reload);
// The same under a name that the game chose, which is all that a save needs. Null if other clips have it.
ClipSet define_named_sheet_clips(Engine& engine, const SheetClips& origin, std::vector<Clip> clips,
                                 Reload reload);

// The set that a save means. Throws `not_found`.
ClipSet find_sheet_clips(Engine& engine, const SheetClips& origin);

}  // namespace strata::detail
