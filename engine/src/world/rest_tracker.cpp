#include "world/rest_tracker.hpp"

#include "world/world.hpp"

namespace strata::detail {

void RestTracker::set_allowed(bool allowed) {
    allowed_ = allowed;
    if (allowed) return;
    for (const std::unique_ptr<ComponentPool>& pool : world_.components.pools()) pool->wake_all();
}

void RestTracker::begin(ComponentPool& pool, std::size_t place) {
    pool.rest(place);
    if (std::ranges::count(pools_, &pool) == 0) pools_.push_back(&pool);
    instances_.data(slot_of(pool.array().keys[place])).rests = true;
}

void RestTracker::wake(Slot slot) {
    instances_.data(slot).rests = false;
    world_.sleep.stir(slot);
    for (const std::unique_ptr<ComponentPool>& pool : world_.components.pools()) pool->wake(slot);
}

// It goes through the layer or through the components that can rest, whichever is shorter.
void RestTracker::wake_layer(LayerIndex layer) {
    const auto wake_if_on_layer = [&](Slot slot) {
        if (instances_.data(slot).rests && instances_.data(slot).layer == layer) wake(slot);
    };
    std::size_t component_count = 0;
    for (const ComponentPool* pool : pools_) component_count += pool->count();
    if (world_.census().count(layer, every_type) < component_count) {
        const ZOrder& order = world_.z_order();
        for (Slot slot = order.bottom(layer); slot != none; slot = order.above(slot)) wake_if_on_layer(slot);
        return;
    }
    for (const ComponentPool* pool : pools_) {
        for (const InstanceKey key : pool->array().keys) {
            if (!ComponentArray::is_gap(key)) wake_if_on_layer(slot_of(key));
        }
    }
}

}  // namespace strata::detail
