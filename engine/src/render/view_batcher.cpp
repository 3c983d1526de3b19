#include "render/view_batcher.hpp"

#include "base/prefetch.hpp"
#include "render/canvas_batcher.hpp"
#include "render/piece_queue.hpp"
#include "render/pixel_snap.hpp"
#include "world/world.hpp"

#include <strata/drawable.hpp>

namespace strata::detail {
namespace {

Paint paint_of(const Appearance& appearance) {
    return {appearance.tint, appearance.flash, appearance.opacity, appearance.blend};
}

struct ViewBatcher {
    World& world;
    const ViewSpec& view;
    double share;
    const ScreenFit& fit;
    const PixelRect& area;
    Batcher& batcher;
    const DrawableCalls& drawables;

    void add_layer(LayerIndex layer) const {
        LayerToPixels exact =
            layer_to_target(world.camera_rig.drawn_projection(layer, view.camera, view.target, share), fit);
        exact.offset -= Vec2{area.corner};
        if (!world.layer(layer).pixel_snap) {
            // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): used at once; a copy is slow
            add_instances(layer, exact, 0, [](Slot, const Pose& pose) -> const Pose& { return pose; });
            return;
        }
        PixelSnap snap{world, layer, view, share, exact};
        add_instances(layer, snap.mapping(), PixelSnap::reach + 1 / exact.scale,
                      [&](Slot slot, const Pose& pose) { return snap.snapped(slot, pose); });
    }

    template <class Snap>
    void add_instances(LayerIndex layer, const LayerToPixels& mapping, double margin,
                       const Snap& snapped) const {
        const Rect seen = mapped_bounds({{0, 0}, area.size}, [&](Vec2 pixel) { return mapping.back(pixel); });
        if (!std::isfinite(seen.size().x + seen.size().y)) return;  // zoomed out beyond what a double holds

        batcher.begin_layer(mapping, world.layer(layer).opacity);
        const std::span<const Slot> slots = world.visible(layer, view.camera, grown(seen, Vec2{margin}));
        std::uint64_t drawn = 0;
        PieceQueue queue;
        const auto draw_pieces = [&](Slot slot, std::span<const std::uint64_t> pieces) {
            if (world.sorted_pieces(slot) == nullptr) return;  // another drawable has removed it
            with_canvas(slot, margin > 0, snapped,
                        [&](CanvasBatcher& canvas) { drawables.draw(slot, canvas, pieces); });
        };
        for (std::size_t at = 0; at < slots.size(); ++at) {
            prefetch_after(slots, at);
            const Slot slot = slots[at];
            if (world.appearance(slot).has_drawable && world.sorted_pieces(slot) != nullptr) {
                with_canvas(slot, margin > 0, snapped, [&](CanvasBatcher& canvas) {
                    const auto list = [&](SortedPieces::PieceVisitor fn) {
                        drawables.each_piece(slot, canvas, fn);
                    };
                    drawn += queue.add(world, slot, list) ? 1U : 0U;
                });
                continue;
            }
            if (!queue.empty())
                queue.draw_behind({world.sort_y(slot), world.z_order().key(slot)}, draw_pieces);

            const Appearance& appearance = world.appearance(slot);
            if (appearance.has_drawable) {
                with_canvas(slot, margin > 0, snapped, [&](CanvasBatcher& canvas) {
                    drawables.draw(slot, canvas, {});
                    drawn += canvas.drew() ? 1U : 0U;
                });
            } else if (appearance.image != none) {
                const Pose pose = world.drawn_pose(slot, share);
                drawn += batcher.add(world.image(slot), snapped(slot, pose), paint_of(appearance)) ? 1U : 0U;
            }
        }
        if (!queue.empty()) queue.draw_behind({HUGE_VAL}, draw_pieces);
        world.stats.instances_drawn += drawn;
    }

    void prefetch_after(std::span<const Slot> slots, std::size_t at) const {
        if (at + prefetch_lead >= slots.size()) return;
        const Slot soon = slots[at + prefetch_lead];
        prefetch(world.data(soon));
        prefetch(world.instances().appearance(soon));
    }

    // Calls `fn` with the canvas of a slot's drawable, unless that has no area.
    template <class Snap>
    void with_canvas(Slot slot, bool snaps, const Snap& snapped, FunctionRef<void(CanvasBatcher&)> fn) const {
        const PixelFrame frame = world.drawn_frame(slot, share);
        Pose pose{.extent = {1, 1}};
        if (!world.drawable(slot).in_layer_space()) {
            pose = snapped(slot, frame.pose);
            pose.extent = frame.pose.extent;  // a scale here, and no size to be rounded
        }
        CanvasBatcher canvas_batcher{batcher, pose, frame.size, share, paint_of(world.appearance(slot)),
                                     snaps};
        if (canvas_batcher.has_area()) fn(canvas_batcher);
    }
};

}  // namespace

LayerToPixels layer_to_target(const Projection& seen, const ScreenFit& fit) {
    return {.center = seen.center,
            .axis = {seen.axis.x, -seen.axis.y},
            .scale = seen.scale * fit.scale(),
            .offset = fit.to_target(seen.screen_center)};
}

void batch_view(World& world, const ViewSpec& view, double share, const ScreenFit& fit, const PixelRect& area,
                Batcher& batcher, const DrawableCalls& drawables) {
    const ViewBatcher walk{world, view, share, fit, area, batcher, drawables};
    batcher.begin_view(area.size);
    // By index, in case a drawable adds a layer.
    for (std::size_t i = 0; i < world.layer_order().size(); ++i) {
        const LayerIndex layer = world.layer_order()[i];
        const LayerInfo& info = world.layer(layer);
        if (info.visible && info.opacity > 0 && view.shows(layer)) walk.add_layer(layer);
    }
}

}  // namespace strata::detail
