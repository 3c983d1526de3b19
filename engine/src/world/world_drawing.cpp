// Keeping each layer's render index in step with its instances.
#include "world/world.hpp"

namespace strata::detail {

void World::set_visible(Slot slot, bool visible) {
    if (std::exchange(instances_.look(slot).visible, visible) == visible) return;
    stop_drawing(slot);
    redraw(slot);
}

std::span<const Slot> World::visible(LayerIndex layer, CameraIndex camera, const Rect& region) {
    refresh_drawing();
    sheets_[layer]->drawn.find_visible(camera, region, visible_, stats);
    return visible_;
}

void World::refresh_drawing() {
    refresh();
    for (const Slot slot : undrawn_) {
        Body& body = instances_.body(slot);
        body.listed.undrawn = false;
        if (body.dying || !look(slot).visible) continue;  // a free slot still reads as dying

        Sheet& sheet = *sheets_[body.layer];
        const Rect box = motions_.swept_bounds(instances_, slot);
        const Depth depth{sheet.info.y_sort ? body.position.y : 0, z_order_.key(slot)};
        if (render_proxies_[slot] == none) {
            render_proxies_[slot] = sheet.drawn.insert(slot, box, depth);
        } else {
            sheet.drawn.update(render_proxies_[slot], box, depth);
        }
        if (motions_.is_moving(slot, body)) enlist(swept_, body.listed.swept, slot);
    }
    undrawn_.clear();
}

void World::stop_drawing(Slot slot) {
    const Proxy proxy = render_proxies_[slot];
    if (proxy == none) return;
    RenderIndex& index = sheets_[body(slot).layer]->drawn;
    render_proxies_[index.grid().slot(index.grid().size() - 1)] = proxy;
    render_proxies_[slot] = none;
    index.remove(proxy);
}

}  // namespace strata::detail
