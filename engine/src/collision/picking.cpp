#include "collision/picking.hpp"

#include "geometry/overlap.hpp"
#include "world/drawn_bounds.hpp"

#include <strata/drawable.hpp>
#include <strata/sorted_pieces.hpp>

namespace strata::detail {
namespace {

// A pointer stands on whole pixels, and so on edges. This much further in, the point is in just one of two
// shapes that abut.
constexpr double into_the_pixel = 0x1p-16;

struct Picked {
    Depth depth;
    InstanceKey key;
};

// Pictures reach up from their feet, so of the pieces that show at a point, its own is the backmost.
double sort_y_at(const World& world, Slot slot, Vec2 point) {
    const SortedPieces* pieces = sorted_pieces(world, slot);
    if (pieces == nullptr) return sort_y(world, slot);
    const Pose frame =
        world.drawable(slot).in_layer_space() ? Pose{.extent = {1, 1}} : world.drawn_frame(slot, 1).pose;
    const Vec2 own = frame.fraction_at(point);
    double y = HUGE_VAL;
    pieces->each_piece({own, own}, [&](Vec2 foot, std::uint64_t) { y = std::min(y, frame.at(foot).y); });
    return y == HUGE_VAL ? sort_y(world, slot) : y;
}

// Appends from front to back. The render cells only offer candidates, so no answer depends on them.
void list_at(World& world, LayerIndex layer, Vec2 point, const Selector& selector, std::vector<Picked>& out) {
    Scratch<Slot> near;
    const Vec2 slack(1e-9 * (longer_side(point) + 1));
    world.draw_index.list_shapes(layer, {point - slack, point + slack}, ShapeUse::picking, near);
    const auto first = std::ssize(out);
    for (const Slot slot : near) {
        const InstanceData& data = world.data(slot);
        if (world.appearance(slot).opacity == 0 || !may_match(world, selector, slot) ||
            !contains(world.placed(data, world.shape_pose(data)), point))
            continue;
        const double y = world.layer(layer).y_sort ? sort_y_at(world, slot, point) : 0;
        out.push_back({{y, world.z_order().key(slot)}, data.key});
    }
    std::sort(out.begin() + first, out.end(),
              [](const Picked& a, const Picked& b) { return b.depth < a.depth; });
}

}  // namespace

InstanceKey pick(World& world, const ViewSpec& view, Vec2 screen_point, const Selector& selector) {
    if (!covers_pixel(view.target, screen_point)) return 0;
    Scratch<Picked> found;
    for (std::size_t at = world.layer_order().size(); at-- > 0;) {
        const LayerIndex layer = world.layer_order()[at];
        const LayerInfo& info = world.layer(layer);
        if (!info.visible || info.opacity == 0 || !view.shows(world.layers.id(layer)) ||
            !allows_layer(world, selector, layer) || (info.clip && !covers_pixel(*info.clip, screen_point)))
            continue;
        const Vec2 point = world.camera_rig.projection(layer, view.camera, view.target)
                               .from_screen(screen_point + into_the_pixel);
        if (std::isfinite(point.x + point.y)) list_at(world, layer, point, selector, found);
        if (!found.empty() && !asks_game(selector)) break;
    }
    for (const Picked& one : found) {
        if (world.alive(one.key) && matches(world, selector, slot_of(one.key)) && world.alive(one.key))
            return one.key;
    }
    return 0;
}

}  // namespace strata::detail
