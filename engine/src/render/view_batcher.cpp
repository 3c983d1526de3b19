#include "render/view_batcher.hpp"

#include "base/prefetch.hpp"
#include "render/canvas_batcher.hpp"
#include "render/piece_queue.hpp"
#include "render/pixel_snap.hpp"
#include "world/world.hpp"

#include <strata/drawable.hpp>

namespace strata::detail {
namespace {

// Room is made for a whole run, though most of it may be out of view.
constexpr std::size_t longest_run = 1024;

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
        const Rect region = grown(seen, Vec2{margin});
        Scratch<Slot> slots;
        world.draw_index.find(layer, view.camera, region, slots);
        std::uint64_t drawn = 0;
        PieceQueue queue;
        const auto draw_pieces = [&](Slot slot, std::span<const std::uint64_t> pieces) {
            if (world.sorted_pieces(slot) == nullptr) return;  // another drawable has removed it
            with_canvas(slot, margin > 0, snapped,
                        [&](CanvasBatcher& canvas) { drawables.draw(slot, canvas, pieces); });
        };
        for (std::size_t at = 0; at < slots.size(); ++at) {
            if (margin == 0 && queue.empty()) {
                at += add_plain_sprites(std::span(slots).subspan(at), drawn);
                if (at == slots.size()) break;
            }
            prefetch_after(slots, at);
            const Slot slot = slots[at];
            if (DrawIndex::is_loose(world.data(slot)) && !world.swept_bounds(slot).overlaps(region)) continue;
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

    // Adds the first ones for as long as each is one quad that is drawn over the last, with nothing looked up
    // for the run but once. Returns how many it has dealt with, in view or not.
    std::size_t add_plain_sprites(std::span<const Slot> slots, std::uint64_t& drawn) const {
        const InstanceTable& instances = world.instances();
        if (instances.appearance(slots.front()).has_drawable) return 0;
        const SpriteMapper mapper = batcher.mapper();
        const double now = share;
        Atlas& atlas = batcher.atlas();
        const std::size_t count = std::min(slots.size(), longest_run);
        Quad* const first = batcher.reserve(count, BlendOp::over);
        Quad* next = first;
        std::size_t at = 0;
        for (; at < count; ++at) {
            prefetch_after(slots, at);
            const Slot slot = slots[at];
            const Appearance& look = instances.appearance(slot);
            if (look.has_drawable) break;
            const MappedSprite sprite = mapper.map(world.motions().pose(instances, slot, now));
            if (!mapper.is_in_view(sprite) || look.image == none) continue;
            const AtlasTile* tile = atlas.only_tile(look.timed ? world.image(slot) : look.image);
            if (tile == nullptr || !sprite.has_usual_size()) break;
            Color color = look.tint;
            if (!paint_of(look).is_plain()) {
                const VertexColors colors(paint_of(look));
                if (!colors.shows || colors.flashes || colors.blend_op != BlendOp::over) break;
                color = colors.own;
            }
            mapper.write(*next++, sprite, *tile, color);
        }
        batcher.commit(next);
        drawn += static_cast<std::size_t>(next - first);
        return at;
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
