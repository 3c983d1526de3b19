// Components, as far as the rest of the world depends on them: one of an instance's may be what it shows.
#include "world/world.hpp"

namespace strata::detail {

void* World::add_component(Slot slot, const ComponentType& type, FunctionRef<void(void*)> construct) {
    ComponentPool& pool = components.open(type);
    void* const component = pool.add(data(slot).key, construct);
    pool.owner_types |= type_mask(data(slot).type);
    if (data(slot).dying) pool.hide(slot);
    if (data(slot).asleep) pool.set_asleep(slot, true);
    sleep.stir(slot);
    upsets.note(slot);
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
    sleep.stir(slot);
    if (type.as_drawable == nullptr) return;
    redraw_stack(slot);
    reshape(slot);
}

void World::remove_component(Slot slot, const ComponentType& type) {
    if (&type == drawable_type(slot)) drop_drawable(slot);
    set_role(slot, type, false);
    upsets.note(slot);
    regroup(slot, type);
    components.find(type)->remove(slot);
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
