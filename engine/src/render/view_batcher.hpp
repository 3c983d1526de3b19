// Walks the instances that a view shows, back to front, and hands them to a Batcher.
#pragma once

#include "render/batcher.hpp"
#include "render/screen_fit.hpp"

namespace strata::detail {

class CanvasBatcher;
class World;
struct Projection;
struct ViewSpec;

LayerToPixels layer_to_target(const Projection& seen, const ScreenFit& fit);

// Has the drawable in a slot draw those of its sorted pieces, or all of itself if there are none. This is a
// game's code, which may change the world although it should not.
using DrawDrawable = FunctionRef<void(Slot, CanvasBatcher&, std::span<const std::uint64_t> pieces)>;

// `area` is the part of the target to fill. `share` is how far between two ticks the picture is taken.
void batch_view(World& world, const ViewSpec& view, double share, const ScreenFit& fit, const PixelRect& area,
                Batcher& batcher, DrawDrawable draw_drawable);

}  // namespace strata::detail
