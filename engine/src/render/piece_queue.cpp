#include "render/piece_queue.hpp"

#include "base/bucket_sort.hpp"
#include "world/world.hpp"

#include <strata/drawable.hpp>

namespace strata::detail {

bool PieceQueue::add(const World& world, Slot slot, FunctionRef<void(SortedPieces::PieceVisitor)> list) {
    // Where the latest tick left it, as instances are sorted.
    const Pose frame =
        world.drawable(slot).in_layer_space() ? Pose{.extent = {1, 1}} : world.drawn_frame(slot, 1).pose;
    const std::int64_t z = world.z_order().key(slot);
    const std::size_t before = entries_.size();
    list([&](Vec2 foot, std::uint64_t piece) {
        const double y = frame.at(foot).y;
        if (std::isfinite(y)) entries_.push_back({{y, z}, arrivals_++, piece, slot});
    });
    sorted_ = false;
    return entries_.size() > before;
}

void PieceQueue::draw_behind(Depth depth, Draw draw) {
    if (!std::exchange(sorted_, true)) {
        entries_.erase(entries_.begin(),
                       entries_.begin() + static_cast<std::ptrdiff_t>(std::exchange(next_, 0)));
        bucket_sort(entries_, [](const Entry& entry) { return entry.depth.y; });
    }
    const auto is_due = [&] { return !empty() && entries_[next_].depth < depth; };
    while (is_due()) {
        const Slot slot = entries_[next_].slot;
        Scratch<std::uint64_t> run;
        while (is_due() && entries_[next_].slot == slot) run.push_back(entries_[next_++].piece);
        draw(slot, run);
    }
}

}  // namespace strata::detail
