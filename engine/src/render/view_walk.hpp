// Walks the instances that a view shows, back to front, and hands them to a Batcher.
#pragma once

#include "render/batcher.hpp"
#include "render/screen_fit.hpp"

namespace strata::detail {

class World;
struct ViewSpec;

// `area` is the part of the target to fill. `share` is how far between two ticks the picture is taken.
void batch_view(World& world, const ViewSpec& view, double share, const ScreenFit& fit, const PixelRect& area,
                Batcher& batcher);

}  // namespace strata::detail
