#include "world/layer_stack.hpp"

#include "base/fail.hpp"

#include <set>

namespace strata::detail {

std::vector<LayerIndex> LayerStack::by_age() const {
    std::vector<LayerIndex> all = order_;
    all.insert(all.end(), lingering_.begin(), lingering_.end());
    std::ranges::sort(all, {}, [this](LayerIndex index) { return id(index); });
    return all;
}

LayerIndex LayerStack::add(const LayerDef& def) {
    if (LayerId{added_} == no_layer_id)
        fail(ErrorCode::limit_exceeded, "a layout makes at most 2^32 - 1 layers in its life");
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
    LayerIndex index = index_count();
    if (free_.empty()) {
        entries_.emplace_back();
    } else {
        index = free_.back();
        free_.pop_back();
    }
    entries_[index] = {std::make_unique<LayerInfo>(info), LayerId{added_}};
    indices_.set(added_++, index);
    return order_.emplace_back(index);
}

void LayerStack::remove(LayerIndex index) {
    entries_[index].is_removed = true;
    std::erase(order_, index);
    lingering_.push_back(index);
    for (const Entry& entry : entries_) {
        if (entry.info->mask == index) entry.info->mask = none;
    }
}

// What cells go by stays, since they still have the index.
void LayerStack::free(LayerIndex index) {
    Entry& entry = entries_[index];
    indices_.erase(static_cast<std::uint32_t>(std::exchange(entry.id, no_layer_id)));
    entry.info->effects.clear();  // they may hold images
    std::erase(lingering_, index);
    free_.push_back(index);
}

void LayerStack::count_round_of_removals() {
    for (const LayerIndex index : lingering_) ++entries_[index].rounds;
}

void LayerStack::restack(LayerIndex index, LayerIndex below) {
    if (index == below || is_removed(index)) return;
    std::erase(order_, index);
    order_.insert(below == none ? order_.begin() : std::ranges::find(order_, below) + 1, index);
}

bool LayerStack::set_order(const std::vector<LayerIndex>& order) {
    if (order.size() != order_.size() ||
        std::set(order.begin(), order.end()) != std::set(order_.begin(), order_.end()))
        return false;
    order_ = order;
    return true;
}

}  // namespace strata::detail
