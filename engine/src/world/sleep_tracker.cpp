#include "world/sleep_tracker.hpp"

#include "base/scratch.hpp"
#include "world/world.hpp"

namespace strata::detail {

void SleepTracker::set_sleeps_itself(Slot slot, bool sleeps) {
    data(slot).sleeps_itself = sleeps;
    update(slot);
}

// Parents first, and only as far down as anything changes.
void SleepTracker::update(Slot top) {
    const auto is_due = [this](Slot slot) {
        const Slot parent = world_.parent_of(slot);
        return data(slot).asleep != (data(slot).sleeps_itself || (parent != none && data(parent).asleep));
    };
    if (!is_due(top)) return;
    const bool asleep = !data(top).asleep;
    Scratch<Slot> due;
    for (due.push_back(top); !due.empty();) {
        const Slot slot = due.back();
        due.pop_back();
        data(slot).asleep = asleep;
        for (const std::unique_ptr<ComponentPool>& pool : world_.components.pools())
            pool->set_asleep(slot, asleep);
        asleep ? stir(slot) : world_.rest.wake(slot);
        if (on_change != nullptr && !data(slot).dying) on_change(world_.owner(), data(slot).key, asleep);
        if (!data(slot).related) continue;
        for (Slot child = world_.hierarchy()[slot].first_child; child != none;
             child = world_.hierarchy()[child].next) {
            if (is_due(child)) due.push_back(child);
        }
    }
}

void SleepTracker::drain_stirred(FunctionRef<void(Slot)> fn) {
    world_.settle();
    const auto sleeps = [this](Slot slot) { return slot != none && data(slot).asleep && !data(slot).dying; };
    for (std::size_t at = stirred_.next(0); at != PlaceSet::end; at = stirred_.next(at + 1)) {
        const auto slot = static_cast<Slot>(at);
        if (!sleeps(slot)) continue;
        for (Slot above = world_.parent_of(slot); sleeps(above) && !stirred_.contains(above);
             above = world_.parent_of(above))
            stirred_.insert(above);
    }
    stirred_.drain([&](std::size_t at) {
        const auto slot = static_cast<Slot>(at);
        if (!sleeps(slot)) return;
        data(slot).rests = true;  // so that its next change stirs it
        fn(slot);
    });
}

}  // namespace strata::detail
