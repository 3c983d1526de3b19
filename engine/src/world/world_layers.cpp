// Layers, and the order of the instances on them.
#include "world/world.hpp"

#include <set>

namespace strata::detail {

LayerIndex World::add_layer(const LayerDef& def) {
    const LayerInfo info{.name = def.name,
                         .opacity = def.opacity,
                         .visible = def.visible,
                         .pixel_snap = def.pixel_snap,
                         .render_cells = def.render_cells,
                         .y_sort = def.y_sort,
                         .y_sort_point = def.y_sort_point,
                         .collides = def.collides,
                         .lit = def.lit,
                         .effects = def.effects,
                         .clip = def.clip,
                         .blend = def.blend};
    const LayerIndex index = size32(layer_order_);
    const LayerTransform transform{def.parallax, def.scale, def.zoom_rate, def.angle};
    if (index == layers_.size()) {
        layers_.emplace_back();
        camera_rig.add_layer(transform);
    } else {  // that of a discarded one, which collision cells may still name
        camera_rig.set_transform(index, transform);
        broad_phase.index().switch_layer(index, def.collides);
    }
    layers_[index] = std::make_unique<LayerInfo>(info);
    draw_index.reset_layer(index);
    return layer_order_.emplace_back(index);
}

void World::discard_layer(LayerIndex layer) {
    if (layer + 1 != layer_order_.size() || z_order_.bottom(layer) != none) return;
    std::erase(layer_order_, layer);
    for (const std::unique_ptr<LayerInfo>& info : layers_) {
        if (info->mask == layer) info->mask = none;
    }
}

void World::restack_layer(LayerIndex layer, LayerIndex below) {
    if (layer == below) return;
    std::erase(layer_order_, layer);
    layer_order_.insert(below == none ? layer_order_.begin() : std::ranges::find(layer_order_, below) + 1,
                        layer);
}

bool World::set_layer_order(const std::vector<LayerIndex>& order) {
    if (order.size() != layer_order_.size() || std::set(order.begin(), order.end()).size() != order.size())
        return false;
    layer_order_ = order;
    return true;
}

void World::set_render_cells(LayerIndex layer, RenderCells mode) {
    if (std::exchange(layers_[layer]->render_cells, mode) != mode) draw_index.follow_mode(layer);
}

void World::set_y_sort(LayerIndex layer, bool y_sort, YSortPoint point) {
    LayerInfo& info = *layers_[layer];
    if (info.y_sort == y_sort && info.y_sort_point == point) return;
    info.y_sort = y_sort;
    info.y_sort_point = point;
    draw_index.forget_depths(layer);
}

void World::restack(Slot slot, LayerIndex layer, Slot below) {
    if (slot == below) return;
    InstanceData& data = instances_.data(slot);
    note_write(z_order_.above(slot));
    draw_index.take_out(slot);
    z_order_.remove(data.layer, slot);
    z_order_.insert(layer, slot, below, [this](Slot rekeyed) { draw_index.take_out(rekeyed); });
    note_write(slot);
    note_write(z_order_.above(slot));
    if (layer == data.layer) return;

    refile(slot);
    if (!data.dying) census_.move(data.layer, layer, types().type(data.type).groups);
    if (data.occludes) {
        occluders_.leave(data.layer);
        occluders_.enter(layer);
    }
    data.layer = layer;
    if (appearance(slot).timed) regrouped.insert(slot);
    snap(slot);
    changed(slot, PosePart::box);  // so that its children snap with it
}

}  // namespace strata::detail
