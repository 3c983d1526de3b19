// Components, as far as the rest of the world depends on them: one of an instance's may be what it shows.
#include "world/world.hpp"

namespace strata::detail {

void* World::add_component(Slot slot, const ComponentType& type, FunctionRef<void(void*)> construct) {
    ComponentPool& pool = components.open(type);
    void* const component = pool.add(data(slot).key, construct);
    pool.owner_types |= type_mask(data(slot).type);
    if (data(slot).dying) pool.hide(slot);
    if (data(slot).asleep) pool.set_asleep(slot, true);
    stir(slot);
    note_upset(slot);
    regroup(slot, type);
    if (appearance(slot).timed) regrouped.insert(slot);
    set_role(slot, type, true);
    if (type.as_drawable != nullptr) {
        drawable_pools_.set(slot, type.number);
        edit_appearance(slot).has_drawable = true;
        draw_index.count_newcomer();
        redraw_stack(slot);
        reshape(slot);
    }
    return component;
}

void World::replace_component(Slot slot, const ComponentType& type, void* value) {
    components.find(type)->replace(data(slot).key, value);
    stir(slot);
    if (type.as_drawable == nullptr) return;
    redraw_stack(slot);
    reshape(slot);
}

void World::remove_component(Slot slot, const ComponentType& type) {
    if (&type == drawable_type(slot)) drop_drawable(slot);
    set_role(slot, type, false);
    note_upset(slot);
    regroup(slot, type);
    components.find(type)->remove(slot);
}

void World::set_rest(bool allowed) {
    allows_rest_ = allowed;
    if (allowed) return;
    for (const std::unique_ptr<ComponentPool>& pool : components.pools()) pool->wake_all();
}

void World::rest_component(ComponentPool& pool, std::size_t place) {
    pool.rest(place);
    if (std::ranges::count(resting_pools_, &pool) == 0) resting_pools_.push_back(&pool);
    instances_.data(slot_of(pool.array().keys[place])).rests = true;
}

void World::wake_components(Slot slot) {
    instances_.data(slot).rests = false;
    stir(slot);
    for (const std::unique_ptr<ComponentPool>& pool : components.pools()) pool->wake(slot);
}

// It goes through the layer or through the components that can rest, whichever is shorter.
void World::wake_layer(LayerIndex layer) {
    const auto wake = [&](Slot slot) {
        if (data(slot).rests && data(slot).layer == layer) wake_components(slot);
    };
    std::size_t component_count = 0;
    for (const ComponentPool* pool : resting_pools_) component_count += pool->count();
    if (census_.count(layer, every_type) < component_count) {
        for (Slot slot = z_order_.bottom(layer); slot != none; slot = z_order_.above(slot)) wake(slot);
        return;
    }
    for (const ComponentPool* pool : resting_pools_) {
        for (const InstanceKey key : pool->array().keys) {
            if (!ComponentArray::is_gap(key)) wake(slot_of(key));
        }
    }
}

void World::clear_components() {
    for (Slot slot = 0; !drawable_pools_.empty(); ++slot) drop_drawable(slot);
    if (const ComponentPool* effects = effect_type_ != nullptr ? components.find(*effect_type_) : nullptr) {
        for (const InstanceKey key : effects->array().keys) edit_appearance(slot_of(key)).has_effect = false;
    }
    components.clear();
}

void World::drop_drawable(Slot slot) {
    if (!std::exchange(edit_appearance(slot).has_drawable, false)) return;
    drawable_pools_.erase(slot);
    redraw_stack(slot);
    reshape(slot);
}

const ComponentType* World::drawable_type(Slot slot) const {
    return appearance(slot).has_drawable ? &components.pool(drawable_pools_.find(slot)).type() : nullptr;
}

const Drawable& World::drawable(Slot slot) const {
    const ComponentPool& pool = components.pool(drawable_pools_.find(slot));
    return *pool.type().as_drawable(pool.find(slot));
}

}  // namespace strata::detail
