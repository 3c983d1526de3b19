// Layers, and the order of the instances on them.
#include "base/scratch.hpp"
#include "world/world.hpp"

namespace strata::detail {

LayerIndex World::add_layer(const LayerDef& def) {
    const LayerIndex old_count = layers.index_count();
    const LayerIndex index = layers.add(def);
    if (index < old_count) {
        // What watches have yet to hear of the layer that had this index is in that one's coordinates.
        broad_phase.index().each_log(
            [&](DirtyRegions& log) { log.move_to_world(index, camera_rig.to_world(index)); });
        broad_phase.index().switch_layer(index, def.collides);
    }
    camera_rig.reset_layer(index, {def.parallax, def.scale, def.zoom_rate, def.angle});
    draw_index.reset_layer(index);
    return index;
}

void World::remove_layer(LayerIndex layer) {
    Scratch<InstanceKey> members;
    for (Slot slot = z_order_.bottom(layer); slot != none; slot = z_order_.above(slot))
        members.push_back(data(slot).key);
    std::ranges::sort(members);
    for (const InstanceKey key : members) {
        if (alive(key)) destroy(slot_of(key));
    }
    layers.remove(layer);
    if (members.empty() && !ticking_) free_layer(layer);
}

void World::discard_layer(LayerIndex layer) {
    const std::uint32_t newest = layers.added() - 1;
    if (layers.id(layer) != LayerId{newest} || z_order_.bottom(layer) != none) return;
    layers.remove(layer);
    free_layer(layer);
    layers.set_added(newest);
}

void World::free_layer(LayerIndex layer) {
    refresh();  // so that watches hear of what has left it while the index is still its own
    draw_index.reset_layer(layer);
    layers.free(layer);
}

void World::free_emptied_layers() {
    for (std::size_t at = layers.lingering().size(); at-- > 0;) {
        const LayerIndex layer = layers.lingering()[at];
        if (z_order_.bottom(layer) == none) free_layer(layer);
    }
}

void World::set_render_cells(LayerIndex layer, RenderCells mode) {
    if (std::exchange(layers[layer].render_cells, mode) != mode) draw_index.follow_mode(layer);
}

void World::set_y_sort(LayerIndex layer, bool y_sort, YSortPoint point) {
    LayerInfo& info = layers[layer];
    if (info.y_sort == y_sort && info.y_sort_point == point) return;
    info.y_sort = y_sort;
    info.y_sort_point = point;
    draw_index.forget_depths(layer);
}

bool World::is_in_front(Slot slot, Slot other) const {
    const auto rank = [this](Slot one) {
        return std::pair(std::ranges::find(layer_order(), data(one).layer), z_order_.key(one));
    };
    return rank(slot) > rank(other);
}

void World::restack(Slot slot, LayerIndex layer, Slot below) {
    if (slot == below) return;
    InstanceData& data = instances_.data(slot);
    writes.note(z_order_.above(slot));
    draw_index.take_out(slot);
    z_order_.remove(data.layer, slot);
    z_order_.insert(layer, slot, below, [this](Slot rekeyed) { draw_index.take_out(rekeyed); });
    writes.note(slot);
    writes.note(z_order_.above(slot));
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
