#include "render/view_batcher.hpp"

#include "render/canvas_batcher.hpp"
#include "render/piece_queue.hpp"
#include "render/pixel_snap.hpp"
#include "render/sprite_run.hpp"
#include "world/drawn_bounds.hpp"
#include "world/world.hpp"

#include <strata/drawable.hpp>

#include <glm/common.hpp>

namespace strata::detail {
namespace {

// Stands in for bounds that are endless or drift. Its corners lie on a coarse grid that most lengths divide,
// so that a wave or a pattern stays in place as the view scrolls.
Rect steady_box(const Rect& visible) {
    constexpr double step = 256 * 3 * 5 * 7;
    return {glm::floor(visible.min / step) * step, glm::ceil(visible.max / step) * step};
}

struct ViewBatcher {
    World& world;
    const ViewSpec& view;
    const Shot& shot;
    Batcher& batcher;
    const DrawableCalls& drawables;
    double share = shot.share;

    LayerToPixels mapping_of(LayerIndex layer) const { return layer_to_shot(world, layer, view, shot); }

    void begin_layer(LayerIndex layer, const LayerToPixels& mapping, bool is_shown) const {
        const LayerInfo& info = world.layer(layer);
        Pass pass{to_channel(info.opacity), info.blend, info.lit, is_shown,
                  batcher.add_chain(info.effects, mapping)};
        if (info.clip) {
            const Rect pixels{shot.fit.to_target(info.clip->min), shot.fit.to_target(info.clip->max)};
            pass.clip = pixels_within(shifted(pixels, -Vec2{shot.area.corner}), {{}, shot.area.size});
        }
        batcher.begin_layer(mapping, pass);
    }

    void add_layer(LayerIndex layer, bool is_shown) const {
        const LayerToPixels exact = mapping_of(layer);
        if (!world.layer(layer).pixel_snap) {
            begin_layer(layer, exact, is_shown);
            return add_instances(layer, exact, 0, nullptr);
        }
        PixelSnap snap{world, layer, view, share, exact};
        begin_layer(layer, snap.mapping(), is_shown);
        add_instances(layer, snap.mapping(), PixelSnap::reach + 1 / exact.scale, &snap);
    }

    void add_instances(LayerIndex layer, const LayerToPixels& mapping, double margin, PixelSnap* snap) const {
        const Rect seen =
            mapped_bounds({{0, 0}, shot.area.size}, [&](Vec2 pixel) { return mapping.back(pixel); });
        if (!std::isfinite(seen.size().x + seen.size().y)) return;  // zoomed out beyond what a double holds

        const Rect region = grown(seen, Vec2{margin + 2 * tie_break / mapping.scale});
        const auto is_out_of_view = [&](Slot slot) {
            return DrawIndex::is_loose(world.data(slot)) &&
                   !native::boxes_overlap(swept_bounds(world, slot), region);
        };
        Scratch<Slot> slots;
        Scratch<SpriteCopies::Index> copies;
        world.draw_index.find(layer, view.camera, region, slots, snap == nullptr ? &copies : nullptr);
        // Sprites are tested as they are placed, but snapping costs too much to come before that.
        if (snap != nullptr) std::erase_if(slots, is_out_of_view);

        PieceQueue queue;
        const auto draw_pieces = [&](Slot slot, std::span<const std::uint64_t> pieces) {
            if (sorted_pieces(world, slot) == nullptr) return;  // another drawable has removed it
            with_canvas(slot, snap, [&](CanvasBatcher& canvas) { drawables.draw(slot, canvas, pieces); });
        };
        for (std::span<const Slot> rest = slots; !rest.empty();) {
            const Slot slot = rest.front();
            const bool has_pieces = sorted_pieces(world, slot) != nullptr;
            if (!has_pieces && !queue.empty())
                queue.draw_behind({sort_y(world, slot), world.z_order().key(slot)}, draw_pieces);
            if (world.appearance(slot).is_sprite()) {
                // A piece may be due after any one.
                rest = rest.subspan(add_sprite_run(
                    world, queue.empty() ? rest : rest.first(1),
                    std::span(copies).last(std::min(copies.size(), rest.size())), share, snap, batcher));
                continue;
            }
            rest = rest.subspan(1);
            if (is_out_of_view(slot)) continue;
            if (!world.appearance(slot).has_drawable) {
                const auto shaded = batcher.use_effect(&world.effect(slot));
                world.stats.instances_drawn += add_sprite(world, slot, share, snap, batcher) ? 1U : 0U;
                continue;
            }
            with_canvas(slot, snap, [&](CanvasBatcher& canvas) {
                const auto list = [&](SortedPieces::PieceVisitor fn) {
                    drawables.each_piece(slot, canvas, fn);
                };
                if (!has_pieces) drawables.draw(slot, canvas, {});
                const bool shows = has_pieces ? queue.add(world, slot, list) : canvas.drew();
                world.stats.instances_drawn += shows ? 1U : 0U;
            });
        }
        if (!queue.empty()) queue.draw_behind({HUGE_VAL}, draw_pieces);
    }

    // Calls `fn` with the canvas of a slot's drawable, unless that has no area.
    void with_canvas(Slot slot, PixelSnap* snap, FunctionRef<void(CanvasBatcher&)> fn) const {
        const PixelFrame frame = world.drawn_frame(slot, share);
        Pose pose{.extent = {1, 1}};
        if (!world.drawable(slot).in_layer_space()) {
            pose = snap != nullptr ? snap->snapped(slot, frame.pose) : frame.pose;
            pose.extent = frame.pose.extent;  // a scale here, and no size to be rounded
        }
        const auto shaded =
            batcher.use_effect(world.appearance(slot).has_effect ? &world.effect(slot) : nullptr);
        const Paint paint = paint_of(world.appearance(slot));
        const bool is_whole = batcher.shades_whole();
        CanvasBatcher canvas{batcher, pose, frame.size, share, is_whole ? Paint{} : paint, snap != nullptr};
        if (!canvas.has_area()) return;
        if (!is_whole) return fn(canvas);

        const Drawable& drawable = world.drawable(slot);
        Rect bounds = drawable.bounds(frame.size);
        const bool is_steady = !drawable.in_layer_space() && std::isfinite(bounds.size().x + bounds.size().y);
        if (is_steady) bounds = canvas.snapped(bounds);
        batcher.add_whole(canvas.to_pixels(), bounds, is_steady ? bounds : steady_box(canvas.visible()),
                          paint, [&] { fn(canvas); });
    }
};

}  // namespace

LayerToPixels layer_to_target(const Projection& seen, const ScreenFit& fit) {
    return {.center = seen.center,
            .axis = {seen.axis.x, -seen.axis.y},
            .scale = seen.scale * fit.scale(),
            .offset = fit.to_target(seen.screen_center)};
}

LayerToPixels layer_to_shot(const World& world, LayerIndex layer, const ViewSpec& view, const Shot& shot) {
    LayerToPixels exact = layer_to_target(
        world.camera_rig.drawn_projection(layer, view.camera, view.target, shot.share), shot.fit);
    exact.offset -= Vec2{shot.area.corner};
    return exact;
}

void batch_view(World& world, const ViewSpec& view, const Shot& shot, Batcher& batcher,
                const DrawableCalls& drawables) {
    const ViewBatcher walk{world, view, shot, batcher, drawables};
    const double scale = shot.fit.scale();
    batcher.begin_view(shot.area.size,
                       {scale, Vec2{shot.area.corner - shot.fit.area().corner} / scale, shot.time});
    Scratch<LayerIndex> layers;  // by pass
    // By index, in case a drawable adds a layer.
    for (std::size_t i = 0; i < world.layer_order().size(); ++i) {
        const LayerIndex layer = world.layer_order()[i];
        const LayerInfo& info = world.layer(layer);
        if (info.visible && info.opacity > 0 && view.shows(world.layers.id(layer)))
            walk.add_layer(layers.emplace_back(layer), true);
    }
    // The masks that are not shown come last, and may have masks of their own.
    for (std::uint32_t pass = 0; pass < layers.size(); ++pass) {
        const LayerIndex mask = world.layer(layers[pass]).mask;
        if (mask == none) continue;
        const auto mask_pass = static_cast<std::uint32_t>(std::ranges::find(layers, mask) - layers.begin());
        if (mask_pass == layers.size()) walk.add_layer(layers.emplace_back(mask), false);
        batcher.set_mask(pass, mask_pass);
    }
    if (!view.effects.empty())
        batcher.set_view_effects(batcher.add_chain(view.effects, walk.mapping_of(world_space)));
}

}  // namespace strata::detail
