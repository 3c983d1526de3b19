// Batches neighbours in a layer's order that each show an image, many at a time.
#pragma once

#include "render/batcher.hpp"

namespace strata::detail {

class PixelSnap;
class World;
struct Appearance;

Paint paint_of(const Appearance& appearance);

// The general way for one instance that has no drawable. Returns whether it is in view.
bool add_sprite(World& world, Slot slot, double share, PixelSnap* snap, Batcher& batcher);

// Adds the first of some instances, which `is_sprite`, and the next ones up to one that is not or until
// there are enough. It counts those in view, and returns how many it has dealt with. `snap` may be null.
// `copies` is empty, or has what DrawIndex::find gave for at least those instances.
std::size_t add_sprite_run(World& world, std::span<const Slot> slots, std::span<const std::uint32_t> copies,
                           double share, PixelSnap* snap, Batcher& batcher);

}  // namespace strata::detail
