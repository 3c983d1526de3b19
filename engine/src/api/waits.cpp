#include "api/waits.hpp"

#include "api/access.hpp"

namespace strata::detail {

void wake_due(Layout layout, const ComponentType& type, double dt) {
    ComponentPool& pool = Access::layout_state(layout).world.components.open(type);
    for (Slot slot = none; (slot = pool.waits().first_due(dt)) != none;) pool.end_wait(slot);
}

void count_step(Layout layout, const ComponentType& type, double dt) {
    Access::layout_state(layout).world.components.open(type).waits().count_step(dt);
}

void wait_until(Instance instance, const ComponentType& type, double seconds) {
    ComponentPool& pool = Access::layout_state(instance).world.components.open(type);
    const Slot slot = slot_of(Access::key(instance));
    pool.waits().begin(slot, std::min(seconds, WaitList::longest) - *type.counter(pool.find(slot)));
}

}  // namespace strata::detail
