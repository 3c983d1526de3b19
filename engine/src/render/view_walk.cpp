#include "render/view_walk.hpp"

#include "render/pixel_snap.hpp"
#include "world/world.hpp"

namespace strata::detail {
namespace {

struct Walk {
    World& world;
    const ViewSpec& view;
    double share;
    const ScreenFit& fit;
    const PixelRect& area;
    Batcher& batcher;

    Projection projection(LayerIndex layer, double at_share) const {
        return world.viewing.projection(layer, view.camera, view.target, at_share);
    }

    void add_layer(LayerIndex layer) const {
        const Projection seen = projection(layer, share);
        const LayerToPixels exact{.center = seen.center,
                                  .axis = {seen.axis.x, -seen.axis.y},
                                  .scale = seen.scale * fit.scale(),
                                  .offset = fit.to_target(seen.screen_center) - Vec2{area.corner}};
        if (!world.layer(layer).pixel_snap) {
            add_instances(layer, exact, 0, [&](Slot slot) { return world.drawn_pose(slot, share); });
            return;
        }
        const Vec2 camera_motion = projection(layer, 1).center - projection(layer, 0).center;
        const PixelSnap snap{exact, view.target.size() * 0.5, camera_motion};
        add_instances(layer, snap.mapping(), PixelSnap::reach + 1 / exact.scale, [&](Slot slot) {
            const Vec2 motion = world.body(slot).position - world.drawn_pose(slot, 0).position;
            return snap.snapped(world.drawn_pose(slot, share), motion);
        });
    }

    template <class PoseOf>
    void add_instances(LayerIndex layer, const LayerToPixels& mapping, double margin,
                       const PoseOf& pose_of) const {
        const Rect seen = mapped_bounds({{0, 0}, area.size}, [&](Vec2 pixel) { return mapping.back(pixel); });
        if (!std::isfinite(seen.size().x + seen.size().y)) return;  // zoomed out beyond what a double holds

        batcher.begin_layer(mapping, world.layer(layer).opacity);
        std::uint64_t drawn = 0;
        for (const Slot slot : world.visible(layer, view.camera, grown(seen, Vec2{margin}))) {
            const Look& look = world.look(slot);
            if (look.image == none) continue;
            if (batcher.add(look.image, pose_of(slot), {look.tint, look.flash, look.opacity, look.blend}))
                ++drawn;
        }
        world.stats.instances_drawn += drawn;
    }
};

}  // namespace

void batch_view(World& world, const ViewSpec& view, double share, const ScreenFit& fit, const PixelRect& area,
                Batcher& batcher) {
    const Walk walk{world, view, share, fit, area, batcher};
    batcher.begin_view(area.size);
    for (const LayerIndex layer : world.layer_order()) {
        const LayerInfo& info = world.layer(layer);
        if (info.visible && info.opacity > 0 && view.shows(layer)) walk.add_layer(layer);
    }
}

}  // namespace strata::detail
