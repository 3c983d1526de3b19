// Keeping each layer's render index in step with its instances.
#include "base/prefetch.hpp"
#include "base/slot_order.hpp"
#include "world/world.hpp"

#include <strata/drawable.hpp>

namespace strata::detail {
namespace {

// Endless is made merely enormous, which can still be turned and scaled. NaN becomes an empty box.
Rect bounds_of(const Drawable& drawable, Vec2 size) {
    const Vec2 far(1e100);
    const Rect bounds = drawable.bounds(size);
    const Vec2 min = lower(far, upper(-far, bounds.min));
    return {min, lower(far, upper(min, bounds.max))};
}

}  // namespace

Rect World::drawn_bounds(Slot slot) const {
    if (!appearance(slot).has_drawable) return pose(slot).bounds();
    const Rect part = bounds_of(drawable(slot), data(slot).size);
    return drawable(slot).in_layer_space() ? part : drawn_frame(slot, 1).pose.bounds(part);
}

double World::sort_y(Slot slot) const {
    const bool by_bottom = layer(data(slot).layer).y_sort_point == YSortPoint::bottom;
    return by_bottom ? pose(slot).bounds().max.y : data(slot).position.y;
}

Rect World::swept_bounds(Slot slot) const {
    if (!appearance(slot).has_drawable) return motions_.swept_bounds(instances_, slot);
    if (drawable(slot).in_layer_space()) return drawn_bounds(slot);
    return motions_.swept_bounds(instances_, slot,
                                 [&](Vec2 size) { return bounds_of(drawable(slot), size); });
}

const SortedPieces* World::sorted_pieces(Slot slot) const {
    return appearance(slot).has_drawable && layer(data(slot).layer).y_sort ? drawable(slot).sorted_pieces()
                                                                           : nullptr;
}

void World::set_visible(Slot slot, bool visible) {
    if (std::exchange(edit_appearance(slot).visible, visible) == visible) return;
    stop_drawing(slot);
    redraw(slot);
}

std::span<const Slot> World::visible(LayerIndex layer, CameraIndex camera, const Rect& region) {
    refresh_drawing();
    layers_[layer]->drawn.find_visible(camera, region, visible_, stats);
    return visible_;
}

void World::refresh_drawing() {
    settle();
    sort_if_dense(dirty_drawing_, instances_.slot_count());
    for (std::size_t at = 0; at < dirty_drawing_.size(); ++at) {
        if (at + 2 * prefetch_lead < dirty_drawing_.size()) {
            prefetch(data(dirty_drawing_[at + 2 * prefetch_lead]));
            prefetch(instances_.appearance(dirty_drawing_[at + 2 * prefetch_lead]));
            const Slot soon = dirty_drawing_[at + prefetch_lead];
            motions_.prefetch_entry(data(soon));
            if (render_proxies_[soon] != none)
                layers_[data(soon).layer]->drawn.prefetch_entry(render_proxies_[soon]);
        }
        const Slot slot = dirty_drawing_[at];
        InstanceData& data = instances_.data(slot);
        data.listed.dirty_drawing = false;
        if (data.dying || !instances_.appearance(slot).visible) continue;  // a free slot still reads as dying

        LayerData& layer_data = *layers_[data.layer];
        const Rect box = swept_bounds(slot);
        Depth depth{0, z_order_.key(slot)};
        if (layer_data.info.y_sort) depth.y = sorted_pieces(slot) != nullptr ? box.min.y : sort_y(slot);
        if (render_proxies_[slot] == none) {
            render_proxies_[slot] = layer_data.drawn.insert(slot, box, depth);
        } else {
            layer_data.drawn.update(render_proxies_[slot], box, depth);
        }
        if (motions_.is_moving(slot, data)) enlist(swept_, data.listed.swept, slot);
    }
    most_listed_ = std::max(most_listed_, dirty_drawing_.size());
    dirty_drawing_.clear();
}

void World::stop_drawing(Slot slot) {
    const Proxy proxy = render_proxies_[slot];
    if (proxy == none) return;
    RenderIndex& index = layers_[data(slot).layer]->drawn;
    render_proxies_[index.grid().slot(index.grid().size() - 1)] = proxy;
    render_proxies_[slot] = none;
    index.remove(proxy);
}

}  // namespace strata::detail
