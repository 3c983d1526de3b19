#include "runtime/component_hooks.hpp"

namespace strata::detail {

void* ComponentHooks::add(InstanceKey key, const ComponentType& type, void* value) {
    const Slot slot = slot_of(key);
    const ComponentType* const shown = world_.drawable_type(slot);
    if (type.as_drawable != nullptr && shown != nullptr && shown != &type) remove(key, *shown);
    if (void* const old = world_.components.find(slot, type); old != nullptr && world_.alive(key)) {
        announce(key, type, ComponentEvent::removed, old);
    }

    // Looked up again, since a hook may have removed it.
    void* component = world_.components.find(slot, type);
    if (component != nullptr) {
        world_.replace_component(slot, type, value);
    } else {
        component =
            world_.add_component(slot, type, [&](void* memory) { type.move_construct(memory, value); });
    }
    announce(key, type, ComponentEvent::added, component);
    return component;
}

void ComponentHooks::remove(InstanceKey key, const ComponentType& type) {
    void* const component = world_.components.find(slot_of(key), type);
    // A destroyed instance's components go with it, and are announced then.
    if (component == nullptr || !world_.alive(key)) return;
    world_.remove_component(slot_of(key), type);
    announce(key, type, ComponentEvent::removed, component);
}

void ComponentHooks::announce(InstanceKey key, const ComponentType& type, ComponentEvent event,
                              void* component) {
    listeners_.each([&](Hook& hook) {
        if (&hook.type == &type && hook.event == event && hook.active()) hook.fn(key, component);
    });
}

void ComponentHooks::announce_dying(std::size_t end) {
    listeners_.each([&](Hook& hook) {
        while (hook.event == ComponentEvent::removed && hook.heard < end) {
            const InstanceKey key = world_.dying()[hook.heard++];
            void* const component = world_.components.find(slot_of(key), hook.type);
            if (component != nullptr && hook.hears_about(key, key)) hook.fn(key, component);
        }
    });
}

void ComponentHooks::forget_dying() {
    listeners_.each([](Hook& hook) { hook.heard = 0; });
}

}  // namespace strata::detail
