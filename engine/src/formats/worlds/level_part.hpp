#pragma once

#include "formats/levels/level_assets.hpp"
#include "streams/part_source.hpp"

namespace strata::detail {

using LevelHook = std::function<void(const Level&)>;

// The steps by which a stream places a level.
std::unique_ptr<PartPlan> plan_level_part(LevelData data, std::shared_ptr<const LevelOptions> options,
                                          std::shared_ptr<LevelAssets> assets, LevelHook on_level);

}  // namespace strata::detail
