// Clip sets that a loader makes from a sheet. Their names get numbers in the order of loading, so a save
// finds them by the sheet instead.
#pragma once

#include "saving/asset_names.hpp"

#include <strata/clip.hpp>

namespace strata::detail {

struct SheetClips {
    SheetId sheet = 0;
    double frame_duration = 0;  // for frames without one: the only option that changes the clips alone
    std::string name{};         // without a number
};

// Gives the same set for the same clips. If other clips have the name, it gets a number.
ClipSet define_sheet_clips(Engine& engine, const SheetClips& origin, std::vector<Clip> clips);
// The same under a name that the game chose, which is all that a save needs. Null if other clips have it.
ClipSet define_named_sheet_clips(Engine& engine, const SheetClips& origin, std::vector<Clip> clips);

}  // namespace strata::detail
